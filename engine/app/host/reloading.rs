//! Loading the module, and loading it again when its files change.

use std::time::Instant;

use counterpoint_base::Problem;
use counterpoint_game::definitions::GameOptions;
use counterpoint_script::Module;

use super::messages::News;
use super::open_game::OpenGame;
use super::serving::Host;
use crate::terminal;

impl Host {
    /// Reloads, unless the files turn out to be still in the middle of a save.
    pub fn follow_edit(&mut self) {
        if self.watcher.stamps_mislead() {
            self.loader.forget_stamps();
        }
        let (start, mut loader) = (Instant::now(), self.loader.branch());
        let module = loader.load_for(self.begin_loading(), Vec::new());
        if self.watcher.confirm(start, loader.dependencies()) {
            self.loader = loader;
            self.take_up(module);
        }
    }

    pub fn reload(&mut self) {
        let options = self.begin_loading();
        let module = self.loader.load_for(options, Vec::new());
        self.take_up(module);
    }

    /// Tells the window that the module is being loaded, and gives the game that it is for.
    fn begin_loading(&self) -> GameOptions {
        (self.tell)(News::Loading);
        self.table.as_ref().map(|table| table.session.game().options()).unwrap_or_default()
    }

    /// Goes on with the module as it has just been loaded, or says why that has failed.
    fn take_up(&mut self, module: Result<Module, Problem>) {
        (self.is_other_module, self.review) = (false, None);
        let is_resumed = self.start.journal.is_some();
        let loaded = module.and_then(|module| match &mut self.table {
            Some(table) => {
                table.reload(module).map(Some).inspect_err(|_| self.is_other_module = true)
            }
            None => self.begin(module).map(|table| self.table = Some(table)).map(|()| None),
        });
        match loaded {
            // The old module takes a while to free, so it is kept until the new one shows.
            Ok(old) => {
                for (table, seats) in
                    self.table.iter_mut().zip([std::mem::take(&mut self.start.computer)])
                {
                    let given = seats.iter().try_for_each(|seat| table.give_to_computer(seat));
                    given
                        .inspect_err(terminal::report)
                        .unwrap_or_else(|it| (self.tell)(News::Failed(it)));
                }
                let seats =
                    self.table.iter().flat_map(|it| it.session.game().definitions().seats.clone());
                let online = match &mut self.guests {
                    Some(guests) => guests.start_afresh(&Vec::from_iter(seats)),
                    None if old.is_none() && is_resumed => self.resume_hosting(),
                    None => Ok(()),
                };
                online
                    .inspect_err(terminal::report)
                    .unwrap_or_else(|it| (self.tell)(News::Failed(it)));
                self.show();
                self.send_plans();
                (self.tell)(News::Loaded);
                self.table.iter_mut().for_each(OpenGame::keep);
                self.table
                    .iter()
                    .flat_map(|table| table.session.warnings(&table.seating.seat))
                    .for_each(|warning| terminal::warn(&warning));
            }
            Err(problem) => {
                terminal::report(&problem);
                (self.tell)(News::Broken(problem));
            }
        }
        let was_blind = self.watcher.failure().is_some();
        self.watcher.follow(self.loader.dependencies());
        if self.watcher.failure().is_some() != was_blind {
            self.show();
        }
    }
}
