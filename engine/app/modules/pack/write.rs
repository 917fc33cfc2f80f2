//! Writing a pack, with nothing in it that depends on when or where it was made.

use std::collections::BTreeSet;
use std::io::{BufWriter, Write};
use std::path::Path;

use counterpoint_base::{ModulePath, Problem};
use counterpoint_files::{ModuleFiles, once_free, replacement};
use counterpoint_game::definitions::Definitions;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::format::{FORMAT, MANIFEST, MAX_BYTES, MAX_FILES, Manifest, VERSION};

/// Formats that gain nothing from being compressed again.
const COMPRESSED: [&str; 5] = ["png", "jpg", "jpeg", "gif", "webp"];

/// Writes those `paths` of a module to `output`, all at once or not at all.
pub fn write(
    files: &ModuleFiles,
    paths: &BTreeSet<ModulePath>,
    definitions: &Definitions,
    output: &Path,
) -> Result<(), Problem> {
    let too_much = |amount: String| {
        Err(Problem::new(format!("the module is more than a pack may hold: {amount}"))
            .with_remedy("move what the game does not use out of its folder"))
    };
    if paths.len() > MAX_FILES {
        return too_much(format!("{MAX_FILES} files"));
    }
    let manifest = Manifest {
        format: FORMAT.into(),
        version: VERSION,
        module: definitions.id.to_string(),
        title: definitions.title.clone(),
        module_version: definitions.version,
        entry: files.entry().to_string(),
    };
    let manifest = serde_json::to_vec(&manifest).expect("plain data is written to memory");

    let failed = |error: std::io::Error| Problem::unwritable(output, &error);
    let mut file = once_free(|| replacement(output)).map_err(failed)?;
    let mut zip = ZipWriter::new(BufWriter::new(&mut file));
    let mut add = |name: &str, method, bytes: &[u8]| {
        let options = SimpleFileOptions::default()
            .compression_method(method)
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Unix)
            .unix_permissions(0o644);
        zip.start_file(name, options)?;
        zip.write_all(bytes)
    };
    add(MANIFEST, CompressionMethod::Stored, &manifest).map_err(failed)?;
    let mut total = 0;
    for path in paths {
        let bytes = files.read(path)?;
        total += bytes.len() as u64;
        if total > MAX_BYTES {
            return too_much(format!("{} GiB", MAX_BYTES >> 30));
        }
        let method = match COMPRESSED.contains(&&*path.extension()) {
            true => CompressionMethod::Stored,
            false => CompressionMethod::Deflated,
        };
        add(path.as_str(), method, &bytes).map_err(failed)?;
    }
    zip.finish().map_err(Into::into).and_then(|mut rest| rest.flush()).map_err(failed)?;
    file.commit().map_err(failed)
}
