//! What passes between the window and the game's thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use counterpoint_base::{Id, Problem, Seat};
use counterpoint_board::boards::Address;
use counterpoint_client::IndexedView;
use counterpoint_design::{
    Blueprint, FactSheet, ModuleTerrain, PartChange, Snippet, TerrainChange,
};
use counterpoint_game::definitions::Definitions;
use counterpoint_game::definitions::GameOptions;
use counterpoint_game::saves::Seating;
use counterpoint_net::{LineEvent, LineState, ListenerEvent, Route};
use counterpoint_protocol::{Intent, Presence, Reply, Request, Signal, Update};
use counterpoint_render::Art;
use counterpoint_script::Receiving;

/// What the window sends to the game's thread.
pub enum Order {
    /// What any player may ask.
    Player(Request),
    /// What any player may tell the others.
    Signal(Signal),
    /// What only the person at the host's own screen may.
    Host(HostCommand),
}

impl From<Request> for Order {
    fn from(request: Request) -> Self {
        Self::Player(request)
    }
}

impl From<Signal> for Order {
    fn from(signal: Signal) -> Self {
        Self::Signal(signal)
    }
}

impl From<HostCommand> for Order {
    fn from(command: HostCommand) -> Self {
        Self::Host(command)
    }
}

/// The host's powers. The protocol has no way to spell them.
pub enum HostCommand {
    /// Keep notes safe that are not yet ready to be submitted.
    Typing {
        private: bool,
        text: String,
    },
    Reload,
    NewGame {
        options: GameOptions,
        way: WayToPlay,
    },
    /// Which seats a new game of that sort would have.
    Seats(GameOptions),
    Sit(Seat),
    /// Sit there, at a screen that the players share.
    HandOver(Id),
    Save(PathBuf),
    /// Open a save, or take in a turn file.
    Load(PathBuf),
    /// Answer a [`SeatQuestion`].
    TakeSeat(Id, SeatUse),
    Mail(MailCommand),
    /// Take the game online, with that seat at this screen.
    HostOnline(Seat),
    StopHosting,
    /// Give a seat a new invitation in place of its old one.
    Withdraw(Seat),
    /// Start to record a fixture, or stop and write it.
    Record,
    Design(DesignRequest),
    Computer(ComputerCommand),
}

pub enum ComputerCommand {
    /// Give it that seat, or take the seat back.
    Seat(Id, bool),
    /// Have it think that long about each step.
    Time(Duration),
    /// Stop it, or have it go on.
    Stop(bool),
}

/// What the computer is doing.
#[derive(Clone, Default, PartialEq)]
pub struct ComputerStatus {
    /// Whether it can play this module.
    pub can_play: bool,
    /// The seat of its own that is to play.
    pub next: Option<Id>,
    pub is_stopped: bool,
    /// Why it has found no step.
    pub failure: Option<Problem>,
    /// How long it thinks about a step.
    pub time: Duration,
}

/// Who plays a new game, and from where.
#[derive(Clone, PartialEq)]
pub enum WayToPlay {
    Here(Seating),
    /// With that seat at this screen.
    Online(Seat),
    ByMail(Id),
}

pub enum MailCommand {
    Receive(PathBuf, Receiving),
    Send(PathBuf),
    /// Have the cards dealt that wait for this seat's turn.
    TakeUp,
    /// Give that seat to the key of that code.
    HandOver(Id, String),
    AgreeToEnd,
}

/// The game needs to know which of these seats the player has.
pub struct SeatQuestion {
    pub seats: Vec<Id>,
    pub then: SeatUse,
}

/// What a seat is asked for.
#[derive(Clone)]
pub enum SeatUse {
    /// Only to show the game.
    View,
    /// To go on by mail.
    Mail,
    Receive(PathBuf),
    Send(PathBuf),
}

/// How the game is played with people who are elsewhere.
#[derive(Clone, Default)]
pub enum Apart {
    #[default]
    No,
    Hosting(HostingStatus),
    Guest(GuestStatus),
    Mail(MailStatus),
}

impl Apart {
    pub fn is_online(&self) -> bool {
        matches!(self, Self::Hosting(_) | Self::Guest(_))
    }
}

#[derive(Clone)]
pub struct HostingStatus {
    pub invitations: Vec<(Seat, String)>,
    pub route: Route,
    /// Whether it is meant to have a relay, and has not got through to one.
    pub lacks_relay: bool,
}

#[derive(Clone)]
pub struct GuestStatus {
    /// How many steps the host has yet to answer.
    pub unsettled: usize,
    /// How many images have yet to come, and how many there are.
    pub images: (usize, usize),
}

#[derive(Clone)]
pub struct MailStatus {
    /// Whether a turn file would be a new one.
    pub has_news: bool,
    pub has_cards_to_deal: bool,
    pub has_agreed_to_end: bool,
}

/// What only the host knows: how things stand with the module and the files. A guest has little of it.
#[derive(Clone, Default)]
pub struct HostStatus {
    /// The images that the seat has been told of.
    pub art: Arc<Art>,
    pub warnings: Vec<Problem>,
    pub seating: Seating,
    pub definitions: Option<Arc<Definitions>>,
    /// What every save of the game is called by.
    pub identity: String,
    pub apart: Apart,
    pub computer: ComputerStatus,
    /// Whether the view is of a review that the player has asked for.
    pub is_looking_back: bool,
    /// The number of the turn file that would be written now, counting those of both sides.
    pub turn_file: u32,
    pub saved_as: Option<PathBuf>,
    pub unsaved: bool,
    /// While a fixture is being recorded, its steps so far.
    pub recorded: Option<usize>,
}

/// What the game tells the window.
pub enum News {
    /// A load has begun. `Loaded` or `Broken` follows.
    Loading,
    Loaded,
    /// The module as it is on disk does not load. Any game goes on under the last one that did.
    Broken(Problem),
    /// How things stand, and any change to the view.
    Status(Box<HostStatus>, Option<Update>),
    /// The same for a guest, whose view is kept up on the other thread.
    View(Box<HostStatus>, Arc<IndexedView>),
    /// How a guest's line to its host stands.
    Line(LineState),
    Presence(Presence),
    /// Any other reply, for that seat.
    Reply(Seat, Reply),
    /// Something else was not done.
    Refused(Problem),
    /// A file could not be read or written.
    Failed(Problem),
    /// Something was done that the board does not show.
    Done(String),
    /// What has changed in the module since the game was saved.
    Report(Vec<String>),
    /// The next view is for this seat's eyes, and someone else may be at the screen.
    Cover(Id),
    /// The game is being played by mail, and the player has not said as whom.
    NeedsSeat(SeatQuestion),
    /// A turn file has been refused, but would be taken in like this, at the cost of steps played here.
    InTheWay(Problem, PathBuf, Receiving),
    /// The seats of a scenario, or why it does not load.
    Seats(GameOptions, Result<Vec<Id>, Problem>),
    Design(DesignReply),
}

/// What comes to the game's thread.
pub enum Message {
    Order(Order),
    Touched(notify::Event),
    ListenerEvent(ListenerEvent),
    Line(LineEvent),
    /// The step that the computer has chosen, in the task of that number.
    Decided(u64, Result<Intent, Problem>),
    /// `true` if the player chose to leave, so that the journal goes.
    Close(bool),
}

/// What design mode asks of the game.
pub enum DesignRequest {
    /// Start or stop sending the plans.
    Plans(bool),
    /// Have the rules off for pieces, or on again.
    SetUp(bool),
    /// Each is answered by plans.
    Edit(DesignEdit),
    Inspect(Address, Option<Id>),
    Run(String),
}

pub enum DesignEdit {
    Change(Vec<PartChange>),
    Paint(TerrainChange),
    Undo,
    Redo,
    DiscardOffers,
    AddScenario(String),
    DeclarePieces,
}

/// How the module stands.
#[derive(Default)]
pub struct Plans {
    pub blueprint: Blueprint,
    pub terrain: ModuleTerrain,
    pub offers: Vec<Snippet>,
    /// Whether an edit can be undone, and redone.
    pub can_retrace: [bool; 2],
}

/// What design mode is told.
pub enum DesignReply {
    Plans(Plans),
    /// An edit is over, and the plans that follow from it have been sent.
    Edited,
    /// The scenario of that title has been written.
    ScenarioAdded(String),
    Cards(Vec<FactSheet>),
    Printed(Vec<String>, Option<Problem>),
}
