//! The program's icon, its entry in the desktop's menu, and the kinds of file that it opens.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use counterpoint_base::Problem;
use counterpoint_files::write_atomically;

/// What desktops know the window and the icon by.
pub const NAME: &str = "counterpoint";
pub const ICON: &str = include_str!("counterpoint.svg");
const ENTRY: &str = include_str!("counterpoint.desktop");
const FILE_TYPES: &str = include_str!("counterpoint.xml");

/// Puts this very executable in the user's menu of applications, or takes it out.
pub fn register(remove: bool) -> Result<(), Problem> {
    if cfg!(any(windows, target_os = "macos")) {
        return Err(Problem::new("this system has no desktop entries")
            .with_remedy("use the installer on Windows, or the app on macOS"));
    }
    let folders =
        directories::BaseDirs::new().ok_or_else(|| Problem::new("there is no home folder"))?;
    let program = std::env::current_exe()
        .map_err(|error| Problem::new(format!("cannot find the program: {error}")))?;
    let entry = ENTRY.replace(&format!("Exec={NAME}"), &format!("Exec={}", quoted(&program)?));
    for (path, text) in [
        (format!("applications/{NAME}.desktop"), entry.as_str()),
        (format!("icons/hicolor/scalable/apps/{NAME}.svg"), ICON),
        (format!("mime/packages/{NAME}.xml"), FILE_TYPES),
    ] {
        let path = folders.data_dir().join(path);
        let unwritable = |error| Problem::unwritable(&path, &error);
        let done = match (remove, path.exists()) {
            (true, false) => continue,
            (true, true) => fs::remove_file(&path).map(|()| "Removed").map_err(unwritable)?,
            (false, _) => {
                path.parent().map(fs::create_dir_all).transpose().map_err(unwritable)?;
                write_atomically(&path, text.as_bytes()).map(|()| "Wrote")?
            }
        };
        let _ = writeln!(std::io::stdout(), "{done} {}", path.display());
    }
    for (program, folder) in
        [("update-mime-database", "mime"), ("update-desktop-database", "applications")]
    {
        // A desktop that lacks these programs has no lists for them to bring up to date.
        let _ = Command::new(program).arg(folders.data_dir().join(folder)).output();
    }
    Ok(())
}

/// A path as one argument of an `Exec` line, which is unescaped once as a value and once as a command.
fn quoted(path: &Path) -> Result<String, Problem> {
    let text = path.to_str().filter(|text| !text.contains(char::is_control)).ok_or_else(|| {
        Problem::new(format!("a desktop entry cannot name {}", path.display()))
            .with_remedy("move the program to a folder with a plainer name")
    })?;
    let escape = |letter: char| match letter {
        '\\' => r"\\\\".to_owned(),
        '"' | '`' | '$' => format!(r"\\{letter}"),
        '%' => "%%".to_owned(),
        _ => letter.to_string(),
    };
    Ok(format!("\"{}\"", text.chars().map(escape).collect::<String>()))
}
