//! Ids, titles and file names that are safe to make from other people's text.

/// The most bytes in an id or a title.
const MAX_NAME_BYTES: usize = 200;
/// The most bytes in a file's name before its ending, well inside what any system takes.
const MAX_STEM_BYTES: usize = 100;
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];

/// As much of `text` as fits in `bytes`.
pub fn clipped(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// `text` as an id: `"The Ridge (v2)"` is `the-ridge-v2`. With no letter or digit, `fallback`.
pub fn slug(text: &str, fallback: &str) -> String {
    let slug = words(text).collect::<Vec<_>>().join("-").to_lowercase();
    clipped(if slug.is_empty() { fallback } else { &slug }, MAX_NAME_BYTES).to_owned()
}

/// A file's name as a title: `old_mill-cellar` is `Old Mill Cellar`. With no words, `fallback`.
pub fn title(name: &str, fallback: &str) -> String {
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let parts = name.split(|c: char| c.is_whitespace() || c.is_control() || "-_".contains(c));
    let title = parts.filter(|w| !w.is_empty()).map(capitalized).collect::<Vec<_>>().join(" ");
    clipped(if title.is_empty() { fallback } else { &title }, MAX_NAME_BYTES).to_owned()
}

fn is_forbidden(c: char) -> bool {
    c.is_control() || r#"/\:*?"<>|"#.contains(c)
}

fn is_device(name: &str) -> bool {
    let first = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = first.strip_prefix("com").or(first.strip_prefix("lpt"));
    port.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number))
        || DEVICES.contains(&&*first)
}

/// Whether Windows can have a file or a folder of that name.
pub fn suits_windows(name: &str) -> bool {
    !(name.contains(is_forbidden) || name.ends_with(['.', ' ']) || is_device(name))
}

/// `name` as the name of one file that Linux, macOS and Windows all take.
pub fn file_name(name: &str) -> String {
    let plain = name.replace(is_forbidden, "_");
    let plain = plain.trim_matches(['.', ' ']);
    let (stem, ending) = split_ending(plain);
    let guard = if stem.is_empty() || is_device(stem) { "_" } else { "" };
    let name = format!("{guard}{}{}", clipped(stem, MAX_STEM_BYTES), clipped(ending, 16));
    name.trim_end_matches(['.', ' ']).to_owned()
}

/// A name up to its last dot, and the rest.
pub(crate) fn split_ending(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('.').unwrap_or(name.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_and_titles_are_readable_and_bounded() {
        assert_eq!(slug("The Ridge (v2)", "x"), "the-ridge-v2");
        assert_eq!(slug("?!", "x"), "x");
        assert_eq!(slug(&"é".repeat(300), "x").len(), 200);
        assert_eq!(title("old_mill-cellar", "x"), "Old Mill Cellar");
        assert_eq!(title("_", "Map"), "Map");
    }

    #[test]
    fn file_names_suit_every_system() {
        for (name, safe) in [
            ("map 1.png", "map 1.png"),
            ("../a\\b:c.png", "_a_b_c.png"),
            ("..", "_"),
            ("NUL.png", "_NUL.png"),
            ("com1.a.gif", "_com1.a.gif"),
            ("LPT².png", "_LPT².png"),
            ("com12.png", "com12.png"),
            ("end. ", "end"),
        ] {
            assert_eq!(file_name(name), safe);
            assert_eq!(suits_windows(name), name == safe, "{name}");
        }
    }
}
