//! The end of the history as one seat reads it, kept up as steps come and go.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::LogLine;
use crate::Id;
use crate::game::{History, Line, Seat, Step};

/// The most lines of the log that a view holds.
pub(super) const LOG_LINES: usize = 1_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    /// The steps that have been read.
    span: Range<usize>,
    /// Their lines, each with its step.
    lines: VecDeque<(usize, Arc<LogLine>)>,
    /// Those of them that the seat knows of.
    known: VecDeque<usize>,
}

impl Reading {
    /// Forgets the step with that index, and all later ones.
    pub fn forget(&mut self, step: usize) {
        self.span = self.span.start.min(step)..self.span.end.min(step);
        self.lines.truncate(self.lines.partition_point(|(own, _)| *own < step));
        self.known.truncate(self.known.partition_point(|own| *own < step));
    }

    /// Reads as many of the last `steps` as a view needs.
    fn catch_up(&mut self, steps: &[Step], seat: &Seat) {
        self.forget(steps.len());
        if self.span.is_empty() {
            self.span = steps.len()..steps.len();
        }
        let read = |n: usize| {
            let Step { takebacks, lines, seat: author, .. } = &steps[n];
            let all =
                last_lines(takebacks, None, seat).chain(last_lines(lines, author.name(), seat));
            all.map(move |line| (n, line))
        };
        let known = |n: usize| steps[n].title(seat).map(|_| n);
        for n in self.span.end..steps.len() {
            self.lines.extend(read(n));
            self.known.extend(known(n));
        }
        self.span.end = steps.len();
        while self.span.start > 0 && (self.lines.len() < LOG_LINES || self.known.is_empty()) {
            self.span.start -= 1;
            read(self.span.start).rev().for_each(|line| self.lines.push_front(line));
            known(self.span.start).into_iter().for_each(|n| self.known.push_front(n));
        }
        // More is kept than is shown, so that undoing seldom has to read further back.
        if let Some(spare) = self.lines.len().checked_sub(2 * LOG_LINES) {
            let start = self.lines[spare].0.min(self.known.back().copied().unwrap_or(0));
            self.span.start = self.span.start.max(start);
            self.lines.drain(..self.lines.partition_point(|(own, _)| *own < start));
            self.known.drain(..self.known.partition_point(|own| *own < start));
        }
    }
}

/// As many of the last of these lines as a view holds.
fn last_lines(
    lines: &[Line],
    author: Option<&Id>,
    seat: &Seat,
) -> impl DoubleEndedIterator<Item = Arc<LogLine>> + use<> {
    let mut entries = lines.iter().rev().filter_map(|line| line.entry(seat)).peekable();
    let mut read = Vec::new();
    while let Some(entry) = entries.next().filter(|_| read.len() < LOG_LINES) {
        let (seat, first) = (author.cloned(), entries.peek().is_none());
        read.push(Arc::new(LogLine { seat, first, entry: entry.clone() }));
    }
    read.into_iter().rev()
}

impl History {
    /// The end of the log as `seat` reads it, and the last step that it knows of.
    pub(super) fn read(&self, seat: &Seat) -> (Vec<Arc<LogLine>>, Option<&Step>) {
        let mut readings = self.readings.borrow_mut();
        let reading = readings.entry(seat.clone()).or_default();
        reading.catch_up(self.standing(), seat);
        let loose = if self.in_review() { &[] } else { &self.takebacks[..] };
        let loose: Vec<_> = last_lines(loose, None, seat).collect();
        let start = (reading.lines.len() + loose.len()).saturating_sub(LOG_LINES);
        let told = reading.lines.range(start..).map(|(_, line)| line.clone());
        (told.chain(loose).collect(), reading.known.back().map(|&n| &self.steps()[n]))
    }
}
