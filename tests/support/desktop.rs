//! The real window, on an X server of its own.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use counterpoint_board::geometry::{ScreenPoint, ScreenRect, ScreenSize};
use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, MapState, Window};
use x11rb::rust_connection::RustConnection;

use super::picture::Picture;
use super::program;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(25);
const SOCKET: &str = "wayland-test";
/// In logical pixels.
const SCREEN: ScreenSize = ScreenSize::new(1500.0, 1000.0);

/// A process that ends when it is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An X server that exits, and removes its socket, when its last client has left.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let deadline = Instant::now() + Duration::from_secs(5);
        while matches!(self.0.try_wait(), Ok(None)) && Instant::now() < deadline {
            sleep(POLL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Counterpoint playing a module under Xvfb. The fields are in the order that they must end in.
pub struct Desktop {
    program: Option<Process>,
    /// If the program is to use Wayland. It shows on the X server, which gives it its input.
    compositor: Option<Process>,
    pub(super) connection: RustConnection,
    _server: Server,
    home: Arc<TempDir>,
    output: Arc<Mutex<String>>,
    /// What the program is given to open.
    pub module: PathBuf,
    scale: f64,
    display: String,
    pub screen: ScreenRect,
    /// Further variables for the program.
    pub environment: Vec<(&'static str, &'static str)>,
    /// The bytes that each of its files may have, from its start.
    pub room: Option<u64>,
}

impl Desktop {
    /// Opens a module with `scale` device pixels to a logical one, and gives it the keyboard.
    pub fn launch(module: &Path, scale: f64) -> Self {
        let mut desktop = Self::waiting(module, SCREEN, scale);
        desktop.relaunch(&[]);
        desktop
    }

    /// A screen of that logical size, on which the module is yet to be opened.
    pub fn waiting(module: &Path, screen: ScreenSize, scale: f64) -> Self {
        Self::at_home(Arc::new(TempDir::new().unwrap()), module, screen, scale)
    }

    /// Opens the module again as the same user, on another screen.
    pub fn another(&self) -> Self {
        let mut desktop = Self::at_home(self.home.clone(), &self.module, SCREEN, self.scale);
        desktop.relaunch(&[]);
        desktop
    }

    fn at_home(home: Arc<TempDir>, module: &Path, screen: ScreenSize, scale: f64) -> Self {
        let size = screen * scale;
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-terminate", "-screen", "0"])
            .arg(format!("{}x{}x24", size.width, size.height))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Server(server.expect("Xvfb is needed: run scripts/setup --tests"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());
        let (connection, _) = RustConnection::connect(Some(&display)).unwrap();

        let screen = ScreenRect::from_size(size);
        let module = module.to_owned();
        Self {
            environment: Vec::new(),
            room: None,
            program: None,
            compositor: None,
            connection,
            _server: server,
            home,
            output: Arc::default(),
            module,
            scale,
            display,
            screen,
        }
    }

    /// Opens the chooser, which `play` does when it is given no module.
    pub fn chooser() -> Self {
        Self::launch(Path::new("play"), 1.0)
    }

    /// Opens a module under a Wayland compositor, which makes the window fill the screen.
    pub fn under_wayland(module: &Path) -> Self {
        let mut desktop = Self::waiting(module, SCREEN, 1.0);
        let home = desktop.home.path();
        let compositor = Command::new("weston")
            .args([
                "--backend=x11-backend.so",
                "--use-pixman",
                "--shell=kiosk-shell.so",
                "--no-config",
            ])
            .args([
                format!("--socket={SOCKET}"),
                format!("--width={}", SCREEN.width),
                format!("--height={}", SCREEN.height),
            ])
            .env("DISPLAY", &desktop.display)
            .env("XDG_RUNTIME_DIR", home)
            .stderr(Stdio::null())
            .spawn();
        desktop.compositor =
            Some(Process(compositor.expect("Weston is needed: run scripts/setup --tests")));
        desktop.wait_until("the compositor", || home.join(SOCKET).exists());
        desktop.relaunch(&[]);
        desktop
    }

    pub fn kill(&mut self) {
        self.program = None;
        self.wait_until("the old window to go", || {
            self.compositor.is_some() || self.window().is_none()
        });
    }

    /// Kills the program, and starts it again with the same home and these further arguments.
    pub fn relaunch(&mut self, arguments: &[&str]) {
        self.kill();
        // A pipe, since a file would share the program's limit on their size.
        let (reader, log) = std::io::pipe().unwrap();
        self.output = Arc::default();
        let (output, lines) = (self.output.clone(), BufReader::new(reader).lines());
        thread::spawn(move || {
            lines.map_while(Result::ok).for_each(|line| *output.lock().unwrap() += &(line + "\n"))
        });
        let (variable, display) = match self.compositor {
            Some(_) => ("WAYLAND_DISPLAY", SOCKET),
            None => ("DISPLAY", &*self.display),
        };
        let program = program::hampered(self.home.path(), self.room)
            .arg(&self.module)
            .args(arguments)
            .envs(self.environment.iter().copied())
            .env(variable, display)
            .env("WINIT_X11_SCALE_FACTOR", self.scale.to_string())
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn();
        self.program = Some(Process(program.unwrap()));
        // There is no window manager to do it.
        let window = self.wait_for("a window", || self.window());
        self.input(&format!("windowfocus --sync {window}"));
    }

    /// How often the program's threads have stopped running so far. An idle one adds nothing.
    pub fn wake_ups(&self) -> u64 {
        let threads = fs::read_dir(self.process().join("task")).unwrap().flatten();
        let statuses =
            threads.filter_map(|thread| fs::read_to_string(thread.path().join("status")).ok());
        let count = |line: &str| line.split_once("ctxt_switches:")?.1.trim().parse::<u64>().ok();
        statuses.map(|status| status.lines().filter_map(count).sum::<u64>()).sum()
    }

    /// The program's folder under `/proc`.
    pub fn process(&self) -> PathBuf {
        format!("/proc/{}", self.program.as_ref().unwrap().0.id()).into()
    }

    /// Waits for the program to end by itself, and well.
    pub fn wait_for_exit(&mut self) {
        let mut program = self.program.take().unwrap();
        assert!(self.wait_for("the program to end", || program.0.try_wait().unwrap()).success());
    }

    /// Runs one or more xdotool commands.
    pub fn input(&self, commands: &str) {
        let status = Command::new("xdotool")
            .args(commands.split_whitespace())
            .env("DISPLAY", &self.display)
            .status()
            .expect("xdotool is needed: run scripts/setup --tests");
        assert!(status.success(), "xdotool {commands} failed");
    }

    pub fn point_at(&self, at: ScreenPoint) {
        self.input(&format!("mousemove {} {}", at.x.round(), at.y.round()));
    }

    /// What the program has written to standard output and standard error.
    pub fn output(&self) -> String {
        self.output.lock().unwrap().clone()
    }

    /// Stops reading that until the guard is dropped, so that a rule which prints a lot must wait.
    pub fn hold_output(&self) -> MutexGuard<'_, String> {
        self.output.lock().unwrap()
    }

    /// Changes the keyboard's layout, such as to `de`.
    pub fn set_layout(&self, layout: &str) {
        // The keyboard that xdotool types on has to be in use, or it keeps its own layout.
        self.input("key shift");
        let mut command = Command::new("setxkbmap");
        assert!(command.args(["-display", &self.display, layout]).status().unwrap().success());
    }

    /// The path of something among the program's settings and data.
    pub fn own(&self, name: &str) -> PathBuf {
        self.home.path().join("counterpoint").join(name)
    }

    /// Has the program's writes fail past that many bytes of a file, as on a full disk.
    pub fn set_room(&self, room: Option<u64>) {
        let room = room.map_or("unlimited".into(), |bytes| bytes.to_string());
        let pid = self.program.as_ref().unwrap().0.id().to_string();
        let mut limit = Command::new("prlimit");
        assert!(
            limit.args(["--pid", &pid, &format!("--fsize={room}:")]).status().unwrap().success()
        );
    }

    pub fn size(&self) -> (u16, u16) {
        let shape = self.connection.get_geometry(self.window().unwrap()).unwrap().reply().unwrap();
        (shape.width, shape.height)
    }

    pub fn resize(&self, size: (u16, u16)) {
        self.input(&format!("windowsize {} {} {}", self.window().unwrap(), size.0, size.1));
        self.wait_until("the new size", || self.size() == size);
    }

    pub fn picture(&self) -> Picture {
        self.picture_of(self.screen)
    }

    pub fn picture_of(&self, rect: ScreenRect) -> Picture {
        let (corner, size) = (rect.min.cast::<i16>(), rect.size().cast::<u16>());
        let request = self.connection.get_image(
            ImageFormat::Z_PIXMAP,
            self.root(),
            corner.x,
            corner.y,
            size.width,
            size.height,
            u32::MAX,
        );
        let bytes = request.unwrap().reply().unwrap().data;
        let pixels = bytes.as_chunks().0.iter().map(|&bytes| u32::from_ne_bytes(bytes) & 0xff_ffff);
        Picture { width: size.width.into(), pixels: pixels.collect() }
    }

    /// Asks `probe` until it has an answer.
    #[track_caller]
    pub fn wait_for<T>(&self, what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            if let Some(answer) = probe() {
                return answer;
            }
            sleep(POLL);
        }
        let output = self.output.try_lock().map(|text| text.clone()).unwrap_or_default();
        panic!("gave up waiting for {what}; the program wrote:\n{output}");
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut holds: impl FnMut() -> bool) {
        self.wait_for(what, || holds().then_some(()));
    }

    /// Waits for a color to show, and says where it does.
    #[track_caller]
    pub fn wait_for_color(&self, color: u32) -> ScreenRect {
        self.wait_for(&format!("the color {color:06x}"), || self.picture().find(color))
    }

    pub(super) fn root(&self) -> Window {
        self.connection.setup().roots[0].root
    }

    pub fn window(&self) -> Option<Window> {
        let windows = self.connection.query_tree(self.root()).ok()?.reply().ok()?.children;
        windows.into_iter().find(|&window| {
            let attributes = self.connection.get_window_attributes(window).unwrap().reply();
            attributes.is_ok_and(|attributes| attributes.map_state == MapState::VIEWABLE)
        })
    }
}
