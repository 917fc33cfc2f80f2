//! The dialogs of a table, and the screen that covers it while it is handed over.

use std::path::PathBuf;

use counterpoint_base::{Id, Problem, Seat};
use counterpoint_client::IndexedView;
use counterpoint_net::Route;
use counterpoint_protocol::Company;
use counterpoint_script::Receiving;
use egui::{Context, RichText, Ui};

use super::answer::DialogAnswer;
use super::hosting::HostingDialog;
use super::new_game::NewGame;
use super::value::ValueDialog;
use super::writing::Writing;
use crate::host::{Apart, HostCommand, HostStatus, MailCommand, SeatQuestion};
use crate::window::table::request::UiRequest;
use crate::window::widgets::{dialogs, text, theme};

pub enum Prompt {
    NewGame(NewGame),
    /// The chosen seat. None is to begin with, since a wrong one shows its secrets.
    Seat(SeatQuestion, Option<Id>),
    Hosting(HostingDialog),
    /// Why a turn file is refused, and how it would be taken in at the cost of steps played here.
    Withdraw(Problem, PathBuf, Receiving),
    EndByMail,
    Value(Box<ValueDialog>),
    Write(Writing),
    Report(Vec<String>),
    /// Taking a seat that sees what the present one does not.
    Peek(Seat),
}

impl Prompt {
    /// `route` is how the game would be reached, if it were taken online.
    pub fn show(
        &mut self,
        context: &Context,
        (view, host): (&IndexedView, &HostStatus),
        company: &Company,
        route: &Result<Route, Problem>,
    ) -> DialogAnswer {
        let mail = |command| Some(UiRequest::Host(HostCommand::Mail(command)));
        let sit = |seat| UiRequest::Host(HostCommand::Sit(seat));
        match self {
            Self::NewGame(dialog) => dialog.show(context, view, host.computer.can_play, route),
            Self::Write(dialog) => dialog.show(context),
            Self::Hosting(dialog) => match &host.apart {
                Apart::Hosting(status) => dialog.invite(context, view, status, company),
                _ => dialog.offer(context, view, route),
            },
            Self::Withdraw(problem, path, how) => {
                let answer = dialogs::confirm(
                    context,
                    "That turn file does not fit as it is",
                    "Withdraw, and open it",
                    |ui| {
                        text::explain(ui, problem);
                        ui.add_space(6.0);
                        ui.weak("Steps that you withdraw are gone, but your comments are kept. The others are told of any dice or cards that you have seen in them.");
                    },
                );
                DialogAnswer::of(answer, || mail(MailCommand::Receive(path.clone(), how.clone())))
            }
            Self::EndByMail => {
                let answer = dialogs::confirm(context, "Agree to end this game?", "Agree", |ui| {
                    ui.label("Your next turn file tells the others. Once every player has agreed, you can all look at every side.");
                });
                DialogAnswer::of(answer, || mail(MailCommand::AgreeToEnd))
            }
            Self::Value(dialog) => dialog.show(context),
            Self::Report(lines) => {
                let title = "The module has changed since this game was saved";
                let answer = dialogs::ask(context, title, &[("OK", false)], |ui| {
                    for line in lines {
                        text::folded(ui, &format!("•  {line}"), egui::Label::new);
                    }
                });
                DialogAnswer::of(answer, || None)
            }
            Self::Peek(seat) => {
                let title = format!("View the game as {seat}?");
                let answer = dialogs::confirm(context, &title, "View", |ui| {
                    ui.label("You will see what has been kept from you so far.");
                });
                DialogAnswer::of(answer, || Some(sit(seat.clone())))
            }
            Self::Seat(SeatQuestion { seats, then }, seat) => {
                if let [only] = &seats[..] {
                    *seat = Some(only.clone());
                }
                let names = seats.iter().map(|own| (Some(own.clone()), own.to_string(), ""));
                let answer = dialogs::confirm(context, "Which side are you?", "Play", |ui| {
                    dialogs::choices(ui, "You will see only what that side sees.", seat, names)
                });
                DialogAnswer::of(answer, || {
                    Some(UiRequest::Host(HostCommand::TakeSeat(seat.clone()?, then.clone())))
                })
            }
        }
    }
}

/// Covers the whole window, and says whether the next player has taken over.
pub fn cover(ui: &mut Ui, seat: &str, color: egui::Color32) -> bool {
    let panel = egui::CentralPanel::default().show_inside(ui, |ui| {
        let middle = ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.34);
            ui.label(RichText::new(format!("Hand the screen to {seat}")).size(30.0).color(color));
            ui.add_space(6.0);
            ui.weak("Everyone else, look away.");
            ui.add_space(22.0);
            ui.add(theme::primary(&format!("I am {seat}")).min_size([180.0, 38.0].into())).clicked()
                || ui.input(|input| input.key_pressed(egui::Key::Space))
        });
        middle.inner
    });
    panel.inner
}
