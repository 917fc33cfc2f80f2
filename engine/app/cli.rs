//! The command line.

use std::ffi::OsString;
use std::io::Write;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};
use counterpoint_base::Problem;
use counterpoint_game::definitions::GameOptions;
use counterpoint_game::saves::{self, Header};
use counterpoint_net::Invitation;
use counterpoint_render::Renderer;
use counterpoint_script::STACK_BYTES;
use counterpoint_vassal::{is_module, is_saved_game};

use crate::framing::Framing;
use crate::guest::HeadlessGuest;
use crate::host::{self, ServeOptions, Start};
use crate::table::Table;
use crate::terminal::{self, pair, report, warn};
use crate::tools::{
    self, CutOptions, FitOptions, ImportOptions, NewOptions, PackOptions, cut, fit, import, pack,
    vassal,
};
use crate::window::{self, Opening};
use crate::{check, console, desktop, file_size, simulating, storage, testing};

/// A desktop host for board games written in Luau.
///
/// MODULE is a folder that holds module.luau, a single .luau file, a pack, or the name of a
/// bundled module. A saved game or a turn file in its place opens with its own module, and an
/// invitation joins a game online. With no MODULE, a chooser opens.
#[derive(Parser)]
#[command(name = "counterpoint", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<CliCommand>,
    /// Open a file or a link for a desktop, and show what is wrong with it in the window
    #[arg(long, value_name = "FILE", exclusive = true)]
    open: Option<Option<OsString>>,
    #[command(flatten)]
    play: Play,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Open the table, and reload the module whenever its files change
    Play(Play),
    /// Host a game online with no display, as a referee who does not play
    Serve(ServeOptions),
    /// Draw one board to a PNG file
    Render(Render),
    /// Run a module's fixtures, with no display
    Test(testing::TestOptions),
    /// Have the computer play many games, and report who wins
    Simulate(simulating::SimulateOptions),
    /// Start a module, with the grid fitted to its map
    New(NewOptions),
    /// Find the grid that is printed on a map, and print its Luau call
    Fit(FitOptions),
    /// Cut a sheet of counters or cards into images and a counter table
    Cut(CutOptions),
    /// Turn another program's file into a module
    Import(ImportOptions),
    /// Report every problem that can be found in a module without playing it
    Check(check::CheckOptions),
    /// Put a module into one file, which plays as it is
    Pack(PackOptions),
    /// Print a shell's script for completing this program's commands
    Completions { shell: clap_complete::Shell },
    /// Add the program to the desktop's menu of applications (Linux)
    Desktop {
        /// Take it out again
        #[arg(long)]
        remove: bool,
    },
}

#[derive(Args)]
struct Play {
    /// The module to play, or a saved game, a turn file or an invitation
    module: Option<PathBuf>,
    /// Open this saved game, or this first turn file
    #[arg(long, value_name = "SAVE", requires = "module")]
    load: Option<PathBuf>,
    /// Start this scenario [default: the first]
    #[arg(long, value_name = "ID", requires = "module", conflicts_with = "load")]
    scenario: Option<String>,
    /// Start a game for this many players [default: one for each seat]
    #[arg(long, value_name = "N", requires = "module", conflicts_with = "load")]
    players: Option<usize>,
    /// Play as this seat, or as "observer" [default: all sides]
    #[arg(long, value_name = "S", requires = "module")]
    seat: Option<String>,
    /// Give this seat to the computer; may be repeated
    #[arg(long, value_name = "SEAT", requires = "module")]
    computer: Vec<String>,
    /// If the game is hosted online, listen at this address alone, and use no relay
    #[arg(long, value_name = "ADDR", requires = "module")]
    listen: Option<SocketAddr>,
}

#[derive(Args)]
struct Render {
    /// The module to draw, or an invitation
    module: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Draw this saved game, not a new one
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,
    /// Draw the start of this scenario [default: the first]
    #[arg(long, value_name = "ID", conflicts_with = "load")]
    scenario: Option<String>,
    /// Draw the start of a game for this many players [default: one for each seat]
    #[arg(long, value_name = "N", conflicts_with = "load")]
    players: Option<usize>,
    /// Draw what this seat sees
    #[arg(long, value_name = "S")]
    seat: Option<String>,
    /// The board to draw [default: the first]
    #[arg(long, value_name = "B")]
    board: Option<String>,
    /// The picture's size [default: that of the whole board]
    #[arg(long, value_name = "WxH", value_parser = |text: &str| pair::<u32>(text, &['x', 'X'], "800x600"))]
    size: Option<(u32, u32)>,
    /// Image pixels per board pixel [default: 1, or less to fit --size]
    #[arg(long, value_name = "Z")]
    zoom: Option<f64>,
    /// The board point in the middle of the picture
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = |text: &str| pair::<f64>(text, &[','], "600,400"))]
    center: Option<(f64, f64)>,
    /// top, dimetric, isometric or a shear XX,XY,YX,YY [default: the board's own]
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    view: Option<String>,
}

/// Runs the `counterpoint` program on this process's arguments. Call it from the main thread.
pub fn run_command_line() -> ExitCode {
    file_size::survive_limit();
    let (has_terminal, line) = (console::attach(), CommandLine::parse());
    let outcome = match line.command.unwrap_or(CliCommand::Play(line.play)) {
        CliCommand::Play(_) if line.open.is_some() => open(line.open.flatten()).map(|()| true),
        // As when a file is dropped on the program's icon.
        CliCommand::Play(Play { module, .. })
            if !has_terminal && std::env::args_os().len() == 2 =>
        {
            open(module.map(PathBuf::into_os_string)).map(|()| true)
        }
        CliCommand::Play(options) => play(options).map(|()| true),
        CliCommand::Serve(options) => with_room(|| host::serve(&options)).map(|()| true),
        CliCommand::Render(options) => with_room(|| render(options)).map(|()| true),
        CliCommand::Test(options) => with_room(|| testing::run(&options)),
        CliCommand::Simulate(options) => with_room(|| simulating::run(&options)).map(|()| true),
        CliCommand::New(options) => with_room(|| tools::run(&options)).map(|()| true),
        CliCommand::Pack(options) => with_room(|| pack::run(&options)).map(|()| true),
        CliCommand::Fit(options) => with_room(|| fit::run(&options)).map(|()| true),
        CliCommand::Cut(options) => with_room(|| cut::run(&options)).map(|()| true),
        CliCommand::Import(options) => with_room(|| import::run(&options)).map(|()| true),
        CliCommand::Check(options) => with_room(|| check::run(&options)),
        CliCommand::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut CommandLine::command(), desktop::NAME, &mut script);
            let written = std::io::stdout().write_all(&script);
            written
                .map(|()| true)
                .map_err(|error| Problem::new(format!("cannot write the script: {error}")))
        }
        CliCommand::Desktop { remove } => desktop::register(remove).map(|()| true),
    };
    if outcome.inspect_err(report) == Ok(true) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Runs `work` on a stack that is deep enough for any script.
fn with_room<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        thread
            .expect("threads can be started")
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Opens the window on what a desktop has handed over: a path, a `file:` link or an invitation.
fn open(given: Option<OsString>) -> Result<(), Problem> {
    let Some(given) = given else { return window::run(Opening::Chooser) };
    let link = given.to_str().and_then(|text| url::Url::parse(text).ok());
    let file =
        link.filter(|link| link.scheme() == "file").and_then(|link| link.to_file_path().ok());
    let path = file.unwrap_or(given.into());
    window::run(match invitation(&path, false) {
        Ok(Some(invitation)) => Opening::Guest(invitation),
        Ok(None) => Opening::AnyFile(path),
        Err(problem) => Opening::Failure(problem),
    })
}

fn play(options: Play) -> Result<(), Problem> {
    let Play { module, seat, computer, scenario, players, load, listen } = options;
    let options = GameOptions { scenario: scenario.as_deref().map(Into::into), players };
    let says_which_game = load.is_some() || options != GameOptions::default();
    let Some(module) = module else { return window::run(Opening::Chooser) };
    let has_more = says_which_game || seat.is_some() || listen.is_some() || !computer.is_empty();
    if let Some(invitation) = invitation(&module, has_more)? {
        return window::run(Opening::Guest(invitation));
    }
    if storage::is_game_file(&module) {
        if says_which_game || !computer.is_empty() {
            let cause = format!("{} is a game already, not a module", module.display());
            return Err(Problem::new(cause)
                .with_remedy("leave out --load, --scenario, --players and --computer"));
        }
        Header::read(&module.display().to_string(), &saves::read_file(&module)?)?;
        return window::run(Opening::File { path: module, seat });
    }
    let (module, load) = with_room(|| from_vassal(module, load))?;
    if let Some(save) = &load {
        let is_save =
            !Header::read(&save.display().to_string(), &saves::read_file(save)?)?.is_turn_file();
        // A save that would be refused is refused here. A broken module still opens, and waits for its fix.
        with_room(|| {
            Table::open(&module)
                .ok()
                .filter(|_| is_save)
                .map(|mut table| table.load(save))
                .transpose()
        })?;
    }
    let start = Start { seat, computer, options, load, listen, ..Start::new(&module)? };
    window::run(Opening::Game(Box::new(start.or_resume())))
}

/// What stands for a module, if that is an invitation. It names a game and a seat, so that the
/// command line cannot have more to say of those.
fn invitation(module: &Path, has_more: bool) -> Result<Option<Invitation>, Problem> {
    match module.to_str().filter(|text| Invitation::is_meant(text)) {
        Some(_) if has_more => Err(Problem::new("an invitation is to one seat of the host's game")
            .with_remedy(
                "leave out --load, --scenario, --players, --seat, --computer and --listen",
            )),
        text => text.map(str::parse).transpose(),
    }
}

/// The module and the save, imported if they are VASSAL's.
fn from_vassal(
    mut module: PathBuf,
    load: Option<PathBuf>,
) -> Result<(PathBuf, Option<PathBuf>), Problem> {
    if is_module(&module) {
        module = vassal::playable(&module, &mut terminal::terminal_progress())?;
        let _ = writeln!(
            std::io::stderr(),
            "Playing the import in {}, which has a report",
            module.display()
        );
    }
    let Some(source) = load.as_ref().filter(|load| is_saved_game(load)) else {
        return Ok((module, load));
    };
    let converted = vassal::convert(source, &module)?;
    let _ = writeln!(std::io::stderr(), "{}", converted.account());
    Ok((module, Some(converted.keep(source)?)))
}

fn render(options: Render) -> Result<(), Problem> {
    let Render { module, output, load, scenario, players, seat, board, size, zoom, center, view } =
        options;
    let options = GameOptions { scenario: scenario.as_deref().map(Into::into), players };
    if output.extension().is_some_and(|ending| {
        ["jpg", "jpeg", "gif", "webp", "svg"].iter().any(|other| ending.eq_ignore_ascii_case(other))
    }) {
        return Err(Problem::new(format!(
            "cannot write {}: pictures are written as PNG",
            output.display()
        ))
        .with_remedy("end the name with .png"));
    }
    let framing = Framing { board, size, zoom, center, view };
    if let Some(invitation) =
        invitation(&module, load.is_some() || options != GameOptions::default() || seat.is_some())?
    {
        let mut guest = HeadlessGuest::join(invitation)?;
        let art = guest.art()?;
        return framing.draw(guest.line.view(), &art, &mut Renderer::default())?.save_png(&output);
    }
    let mut table = Table::open_with(&module, &options)?;
    let report = load.map(|save| table.load(save)).transpose()?;
    report.into_iter().flatten().for_each(|change| warn(&Problem::new(change)));
    seat.map(|seat| table.sit(&seat)).transpose()?;
    let picture = table.render(&framing);
    // Drawing may show more that is wrong with the art.
    table
        .warnings()
        .iter()
        .filter(|&warning| picture.as_ref().err() != Some(warning))
        .for_each(warn);
    picture?.save_png(&output)
}
