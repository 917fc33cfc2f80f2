//! Type errors, from the checker in `engine/checker`, which also describes what passes between them.
//!
//! It is a program of its own because Luau's analyzer cannot be linked beside mlua's Luau.

use std::env;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use counterpoint_base::{ModulePath, Problem, SourceLine};
use counterpoint_files::ModuleFiles;
use counterpoint_script::{DEFINITIONS, library_scripts};

use super::files;
use super::findings::Findings;
use super::loading::LoadReport;

const PROGRAM: &str = "counterpoint-types";
const SETTING: &str = "COUNTERPOINT_TYPES";
const INSTALL: &str = "install one of Counterpoint's packages, or run `cargo install --locked --path engine/checker` in its source";
/// Luau can explain a mismatch at any length.
const MAX_MESSAGE_CHARS: usize = 600;

/// What the checker has said of some scripts, each of which is given with its text.
pub struct TypeReport {
    texts: Vec<(String, String)>,
    output: Result<String, Problem>,
}

/// Has the scripts among `paths` checked.
pub fn examine(files: &ModuleFiles, paths: &[ModulePath]) -> TypeReport {
    let scripts = paths.iter().filter(|path| {
        matches!(&*path.extension(), "luau" | "lua")
            && !path.stem().ends_with(".d")
            && !files::is_fixture(path)
    });
    let mut texts = vec![("counterpoint.d.luau".to_owned(), DEFINITIONS.to_owned())];
    texts.extend(scripts.filter_map(|path| Some((path.to_string(), files.read_text(path).ok()?))));
    let library = library_scripts(|name| texts[1..].iter().any(|(_, text)| text.contains(name)));
    texts.extend(library.iter().map(|(path, text)| (path.to_string(), (*text).to_owned())));
    TypeReport { output: ask(&texts), texts }
}

/// Adds what the checker has found. Returns the reason, if it could not be run.
pub fn check(
    TypeReport { texts, output }: TypeReport,
    loaded: &LoadReport,
    findings: &mut Findings,
) -> Option<Problem> {
    let output = match output {
        Ok(output) => output,
        Err(problem) => return Some(problem),
    };
    // Where loading has found a fault, it has said so more plainly.
    let known: Vec<_> = findings.errors.iter().filter_map(Problem::source_line).collect();
    for record in output.split_terminator('\0') {
        let Some((is_error, at, message)) = parse(record, &texts) else {
            return Some(failed("its answer cannot be read"));
        };
        // Scripts share their globals, which the checker cannot know.
        let global =
            message.strip_prefix("Unknown global '").and_then(|rest| rest.split('\'').next());
        if known.contains(&at)
            || !is_error && global.is_some_and(|name| loaded.globals.contains(name))
        {
            continue;
        }
        let list = if is_error { &mut findings.errors } else { &mut findings.warnings };
        list.push(Problem::new(shortened(message)).at(at));
    }
    None
}

fn parse<'a>(record: &'a str, texts: &[(String, String)]) -> Option<(bool, SourceLine, &'a str)> {
    let mut fields = record.splitn(4, '\t');
    let is_error = fields.next()? == "error";
    let (file, _) = texts.get(fields.next()?.parse::<usize>().ok()?)?;
    let at = SourceLine { file: file.as_str().into(), line: fields.next()?.parse().ok()? };
    Some((is_error, at, fields.next()?))
}

fn shortened(message: &str) -> String {
    // Why one type is not another is worth reading only if it names a field.
    let brief = message
        .split_once("; th")
        .filter(|(_, why)| why.contains("component of") && !why.contains("accessing"));
    let message = brief.map_or(message, |(what, _)| what);
    let line = message.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(MAX_MESSAGE_CHARS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line,
    }
}

/// The one that is set, or else the one beside this program, or else the one on the path.
fn program() -> PathBuf {
    let name = format!("{PROGRAM}{}", env::consts::EXE_SUFFIX);
    let beside =
        env::current_exe().and_then(dunce::canonicalize).ok().map(|own| own.with_file_name(&name));
    let set = env::var_os(SETTING).filter(|path| !path.is_empty()).map(PathBuf::from);
    set.or(beside.filter(|path| path.is_file())).unwrap_or(name.into())
}

fn failed(why: impl std::fmt::Display) -> Problem {
    Problem::new(format!("the type checker, {}, failed: {why}", program().display()))
        .with_remedy(format!("to install it afresh, {INSTALL}"))
}

fn ask(texts: &[(String, String)]) -> Result<String, Problem> {
    let piped = Stdio::piped;
    let started = Command::new(program()).stdin(piped()).stdout(piped()).stderr(piped()).spawn();
    let mut child = started.map_err(|error| match error.kind() {
        ErrorKind::NotFound => {
            Problem::new(format!("the type checker, {}, is not installed", program().display()))
                .with_remedy(INSTALL)
        }
        _ => failed(error),
    })?;
    let mut input = format!("{PROGRAM} 1\n");
    for (name, text) in texts {
        input += &format!("{} {}\n{name}{text}", name.len(), text.len());
    }
    // It reads everything before it answers. If it stops reading, its status says why.
    let _ = child.stdin.take().map(|mut pipe| pipe.write_all(input.as_bytes()));
    let output = child.wait_with_output().map_err(failed)?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(failed(shortened(&format!("{said} ({})", output.status))));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
