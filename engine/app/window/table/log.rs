//! The log's page of the side panel.

use std::sync::{Arc, Weak};

use counterpoint_core::game::{Intent, LogLine, Seat, View};
use egui::{Align, CursorIcon, Key, Label, Layout, RichText, ScrollArea, Sense, TextEdit, Ui};

use super::Wish;
use crate::live::Order;
use crate::window::theme;

/// The lines that are shown, and are added at each request for more.
const PAGE: usize = 120;

#[derive(Default)]
pub struct Log {
    earlier_pages: usize,
    comment: String,
    /// The height of each line that is shown, so that those out of sight need not be laid out.
    heights: Vec<f32>,
    /// The view, the width and the scale that they were found for.
    measured: (Weak<View>, f32, f32),
}

impl Log {
    pub fn show(&mut self, ui: &mut Ui, view: &Arc<View>, wishes: &mut Vec<Wish>) {
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            ui.add_space(6.0);
            let field = TextEdit::singleline(&mut self.comment)
                .hint_text("Add a comment")
                .desired_width(f32::INFINITY);
            if ui.add_enabled(view.seat != Seat::Observer, field).lost_focus()
                && ui.input(|input| input.key_pressed(Key::Enter))
                && !self.comment.trim().is_empty()
            {
                wishes.push(Wish::Order(Order::Submit(Intent::Comment(std::mem::take(
                    &mut self.comment,
                )))));
            }
            let area =
                ScrollArea::vertical().id_salt("log").stick_to_bottom(true).auto_shrink(false);
            area.show(ui, |ui| {
                ui.with_layout(Layout::top_down(Align::Min), |ui| self.lines(ui, view, wishes))
            });
        });
    }

    fn lines(&mut self, ui: &mut Ui, view: &Arc<View>, wishes: &mut Vec<Wish>) {
        let start = view.log.len().saturating_sub((self.earlier_pages + 1) * PAGE);
        self.earlier_pages +=
            usize::from(start > 0 && ui.small_button("Show earlier lines").clicked());
        view.log.is_empty().then(|| ui.weak("Nothing has happened yet."));
        ui.spacing_mut().item_spacing.y = 2.0;

        let (count, now) = (
            view.log.len() - start,
            (Arc::downgrade(view), ui.available_width(), ui.pixels_per_point()),
        );
        let then = std::mem::replace(&mut self.measured, now.clone());
        let is_known = then.0.ptr_eq(&now.0)
            && (then.1, then.2) == (now.1, now.2)
            && self.heights.len() == count;
        self.heights.resize(count, 0.0);
        for (line, height) in view.log.iter().skip(start).zip(&mut self.heights) {
            let (top, shown) = (ui.cursor().top(), ui.clip_rect());
            if is_known && (top + *height < shown.top() || top > shown.bottom()) {
                ui.add_space(*height);
                // So that a line keeps its id, and a click on it counts, as others scroll out of sight.
                ui.skip_ahead_auto_ids(1);
                continue;
            }
            wishes.extend(log_line(ui, line, view));
            *height = ui.cursor().top() - top;
        }
    }
}

fn log_line(ui: &mut Ui, line: &LogLine, view: &View) -> Option<Wish> {
    ui.add_space(if line.first { 4.0 } else { 0.0 });
    let place = line
        .entry
        .at
        .as_ref()
        .or(line.entry.from.as_ref())
        .and_then(|address| view.locate(address));
    let row = ui.horizontal(|ui| {
        ui.add_space(9.0);
        ui.add(
            Label::new(RichText::new(&line.entry.text).size(12.0))
                .wrap()
                .sense(if place.is_some() { Sense::click() } else { Sense::hover() }),
        )
    });
    // A stripe in the color of the seat whose step it was.
    let stripe =
        row.response.rect.with_max_x(row.response.rect.left() + 3.0).expand2([0.0, 1.0].into());
    ui.painter().rect_filled(
        stripe,
        0.0,
        line.seat.as_deref().map_or(egui::Color32::from_gray(80), theme::seat_color),
    );
    place
        .filter(|_| row.inner.on_hover_cursor(CursorIcon::PointingHand).clicked())
        .map(|place| Wish::PointOut(place, Box::new(line.entry.clone())))
}
