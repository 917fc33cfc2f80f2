//! What the table does with the requests of its menus, panels and keys.

use counterpoint_base::{Id, Seat};
use counterpoint_client::{GestureResult, Tool};
use counterpoint_protocol::{Intent, MenuItem, Request, Signal};

use super::board::ZOOM_STEP;
use super::dialogs::{NewGame, Prompt, value};
use super::request::{UiRequest, Whereabouts};
use super::screen::TableScreen;
use crate::host::{HostCommand, WayToPlay};
use crate::window::commands::WindowCommand;

impl TableScreen {
    /// Brings a board or a chart into sight.
    fn show_page(&mut self, id: &Id) {
        let Some(controller) = self.link.seated.as_mut().map(|seated| &mut seated.controller)
        else {
            return;
        };
        let is_elsewhere = self.arrangement.is_elsewhere(id) && !self.design.is_on;
        match controller.view().module.chart(id) {
            Some(_) if is_elsewhere => {}
            Some(chart) if chart.is_help => self.arrangement.place(id, Whereabouts::Right),
            Some(_) => self.chart = Some(id.clone()),
            None => {
                controller.show_board(id);
                self.chart.take_if(|_| !is_elsewhere);
            }
        }
    }

    /// Goes on to the next board that has no pane of its own, or back to the one before.
    fn turn_page(&mut self, forward: bool) {
        let Some(controller) = self.link.seated.as_ref().map(|seated| &seated.controller) else {
            return;
        };
        let boards = &controller.view().boards;
        let start = boards.iter().position(|own| own.id == controller.main_board().id).unwrap_or(0);
        let step = if forward { 1 } else { boards.len() - 1 };
        let mut round = (1..=boards.len()).map(|n| &boards[(start + n * step) % boards.len()].id);
        if let Some(next) = round.find(|id| !self.arrangement.is_elsewhere(id)).cloned() {
            self.show_page(&next);
        }
    }

    pub(super) fn grant(&mut self, request: UiRequest, commands: &mut Vec<WindowCommand>) {
        let controller = self.link.seated.as_mut().map(|seated| &mut seated.controller);
        match request {
            UiRequest::Command(command) => commands.push(command),
            UiRequest::Host(command) => self.order(command),
            UiRequest::Signal(signal) => self.link.game.order(signal),
            UiRequest::Submit(intent) => {
                self.hand_in_notes();
                self.link.submit(intent);
            }
            UiRequest::Pick(index) => match controller.and_then(|it| it.choose(index)) {
                Some(GestureResult::Submit(intent)) => {
                    self.grant(UiRequest::Submit(intent), commands)
                }
                Some(GestureResult::Refuse(reason)) => self.link.notices.say(reason),
                Some(GestureResult::Menu(_) | GestureResult::Write(..)) | None => {}
            },
            UiRequest::LogLength(lines) => self.link.order(Request::LogLength(lines)),
            UiRequest::Say(text) => self.link.notices.say(text),
            UiRequest::Typing { private, text } => {
                self.link.game.order(HostCommand::Typing { private, text })
            }
            UiRequest::Item(target, item) if item.field.is_some() => {
                self.link.prompt = Some(Prompt::Value(value::ValueDialog::new(target, item)))
            }
            UiRequest::Item(target, item) => {
                self.link.awaits_roll = MenuItem::family(&item.id) == "roll";
                self.link.submit(Intent::Choose { target, item: item.id, value: None });
            }
            UiRequest::ViewAs(seat) => {
                let in_earnest = self.shown().is_some_and(|shown| {
                    shown.view.seat != Seat::Solitaire
                        && !shown.view.log.is_empty()
                        && shown.view.seat != seat
                });
                match in_earnest && seat != Seat::Observer {
                    true => self.link.prompt = Some(Prompt::Peek(seat)),
                    false => self.order(HostCommand::Sit(seat)),
                }
            }
            UiRequest::HandOver(seat) => {
                self.link.cover_for(seat.clone());
                self.order(HostCommand::HandOver(seat));
            }
            UiRequest::Forward(steps) => {
                self.chart = None;
                (1..steps).for_each(|_| self.link.send(Intent::Redo));
                self.link.submit(Intent::Redo);
            }
            UiRequest::Review(steps) => self.link.order(Request::Review(steps)),
            UiRequest::Show(id) => self.show_page(&id),
            UiRequest::Place(id, whereabouts) => self.arrangement.place(&id, whereabouts),
            UiRequest::OpenRulebook(title, path) => self.open_rulebook(&title, &path),
            UiRequest::Bring(kind) => {
                controller.into_iter().for_each(|controller| controller.bring(kind.clone()))
            }
            UiRequest::GoToPiece(piece) => {
                controller.into_iter().for_each(|controller| controller.go_to_piece(&piece));
                self.chart = None;
            }
            UiRequest::GoToPlace(place) => {
                controller.into_iter().for_each(|controller| controller.point_out(place.clone()));
                self.chart = None;
            }
            UiRequest::PointOut(position, entry) => {
                if let Some(controller) = controller {
                    controller.point_out(position);
                    controller.replay(&entry);
                }
                self.chart = None;
            }
        }
    }

    pub fn obey(&mut self, command: WindowCommand) {
        let Some(controller) = self.link.seated.as_mut().map(|seated| &mut seated.controller)
        else {
            return self.link.game.order(HostCommand::Reload);
        };
        match command {
            WindowCommand::NextBoard | WindowCommand::PreviousBoard => {
                self.turn_page(command == WindowCommand::NextBoard)
            }
            WindowCommand::Review => self.link.order(Request::Review(usize::MAX)),
            WindowCommand::Reload => self.link.game.order(HostCommand::Reload),
            WindowCommand::Record => self.order(HostCommand::Record),
            WindowCommand::NewGame => {
                let (mut dialog, seat) = (NewGame::default(), controller.view().seat.clone());
                let is_online = self.shown().is_some_and(|shown| shown.host.apart.is_online());
                dialog.way = is_online.then_some(WayToPlay::Online(seat));
                self.link.prompt = Some(Prompt::NewGame(dialog));
            }
            WindowCommand::HostOnline => {
                self.link.prompt = Some(Prompt::Hosting(Default::default()))
            }
            WindowCommand::StopHosting => self.order(HostCommand::StopHosting),
            WindowCommand::EndByMail => self.link.prompt = Some(Prompt::EndByMail),
            WindowCommand::Ping => {
                let (seat, at) = (controller.view().seat.clone(), controller.pointed());
                if let Some(at) = at.filter(|_| self.may_ping()) {
                    self.link.others.ping(seat, at.address());
                    self.link.game.order(Signal::Ping(at.address()));
                }
            }
            WindowCommand::Undo => self.link.submit(Intent::Undo),
            WindowCommand::Redo => self.link.submit(Intent::Redo),
            WindowCommand::Fan => {
                let piece = controller
                    .selected()
                    .first()
                    .copied()
                    .or(controller.hovered().last())
                    .map(|piece| piece.id.clone());
                piece.iter().for_each(|piece| controller.toggle_fan(piece));
            }
            WindowCommand::SelectAll => controller.select_all(),
            WindowCommand::ZoomIn => controller.zoom_by(ZOOM_STEP),
            WindowCommand::ZoomOut => controller.zoom_by(1.0 / ZOOM_STEP),
            WindowCommand::ActualSize => controller.zoom_by(1.0 / controller.zoom()),
            WindowCommand::Fit => controller.fit(),
            WindowCommand::TopView
            | WindowCommand::DimetricView
            | WindowCommand::IsometricView
            | WindowCommand::OwnView => {
                controller.choose_view(command.view().unwrap_or(controller.board().view))
            }
            WindowCommand::TurnLeft => controller.turn(-1),
            WindowCommand::TurnRight => controller.turn(1),
            WindowCommand::CutAway | WindowCommand::PutBack => {
                controller.cut_away(command == WindowCommand::CutAway)
            }
            WindowCommand::OtherFloor => controller.next_floor(),
            WindowCommand::Ruler => controller.toggle_tool(Tool::Ruler),
            WindowCommand::LineOfSight => controller.toggle_tool(Tool::LineOfSight),
            WindowCommand::Annotate => controller
                .toggle_tool(controller.tool.filter(|own| own.annotates()).unwrap_or(Tool::Arrow)),
            WindowCommand::Tray => self.arrangement.hides_tray ^= true,
            WindowCommand::Sound => self.link.speaker.toggle(),
            WindowCommand::WallPlan => controller.wall_plan ^= true,
            WindowCommand::HidePieces => controller.hide_pieces(!controller.hides_pieces()),
            WindowCommand::Find => self.panel.find(),
            WindowCommand::Overview => self.toggle_overview(),
            WindowCommand::Design => self.design.toggle(&self.link),
            WindowCommand::SidePanel => self.toggle_side_panel(),
            _ => {}
        }
    }
}
