//! The command: its options, and how its findings are printed.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use counterpoint_base::{ModulePath, Problem};
use counterpoint_files::ModuleFiles;

use super::findings::Findings;
use super::{files, loading, types};
use crate::modules::loader;
use crate::terminal;

#[derive(Args)]
pub struct CheckOptions {
    /// The module to check
    module: PathBuf,
    /// Fail on a warning too, and if the type checker is not installed
    #[arg(long)]
    strict: bool,
}

/// Prints what is found, and says whether the module passes.
pub fn run(options: &CheckOptions) -> Result<bool, Problem> {
    let files = loader::locate(&options.module)?;
    files.read(files.entry())?;
    let mut findings = Findings::default();
    // What lies beside a single script is not its own, so its files are known only once it has run.
    let is_single = options.module.is_file() && files.folder().is_some();
    let (walked, apart) = (if is_single { None } else { Some(files.walk()?) }, files.afresh());
    let (loaded, types) = std::thread::scope(|scope| {
        let types = walked.as_ref().map(|paths| scope.spawn(|| types::examine(&apart, paths)));
        (loading::check(&files, &mut findings), types.and_then(|thread| thread.join().ok()))
    });
    let paths = walked.unwrap_or_else(|| files::asked_for(&files));
    files::check(&paths, &files::asked_for(&files), &loaded, &mut findings);
    let types = types.unwrap_or_else(|| types::examine(&apart, &paths));
    let unchecked = types::check(types, &loaded, &mut findings);

    let Findings { errors, warnings } = findings;
    let (errors, warnings) = (presented(errors, &files), presented(warnings, &files));
    errors.iter().for_each(terminal::report);
    warnings.iter().chain(&unchecked).for_each(terminal::warn);
    let count = |list: &[Problem], noun: &str| match list.len() {
        1 => format!("1 {noun}"),
        n => format!("{n} {noun}s"),
    };
    let note = if unchecked.is_some() { "; types were not checked" } else { "" };
    let (counted, warned) = (count(&errors, "error"), count(&warnings, "warning"));
    let _ = writeln!(std::io::stdout(), "{counted}, {warned}{note}");
    Ok(errors.is_empty() && !(options.strict && (unchecked.is_some() || !warnings.is_empty())))
}

/// In order of file and line, each once, and with the text of its line.
fn presented(mut problems: Vec<Problem>, files: &ModuleFiles) -> Vec<Problem> {
    problems.sort_by_cached_key(|problem| {
        let file = problem.file().map(str::to_owned);
        (file.is_none(), file, problem.line(), problem.cause().to_owned())
    });
    problems.dedup_by_key(|problem| problem.headline());
    let mut texts = HashMap::new();
    let quote = |problem: Problem| match problem.file().and_then(|file| ModulePath::new(file).ok())
    {
        Some(path) if problem.excerpt().is_none() => problem.quoting(
            texts.entry(path).or_insert_with_key(|path| files.read_text(path).unwrap_or_default()),
        ),
        _ => problem,
    };
    problems.into_iter().map(quote).collect()
}
