//! Art that nothing uses, and names that work on only some systems.

use std::collections::{BTreeMap, BTreeSet};

use counterpoint_base::{ModulePath, Problem};
use counterpoint_files::ModuleFiles;
use counterpoint_import::names::suits_windows;

use super::findings::Findings;
use super::loading::LoadReport;

const ART: &[&str] = &["png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "svg"];

/// The files on disk that loading has found, as the scripts spell them.
pub fn asked_for(files: &ModuleFiles) -> Vec<ModulePath> {
    let found = files.dependencies().into_iter().filter(|(_, stamp)| stamp.is_some());
    let paths = found.filter_map(|(path, _)| {
        ModulePath::new(path.strip_prefix(files.folder()?).ok()?.to_str()?).ok()
    });
    paths.collect()
}

pub fn is_fixture(path: &ModulePath) -> bool {
    path.as_str().starts_with("fixtures/")
}

/// `paths` are all of the module's files, in order.
pub fn check(
    paths: &[ModulePath],
    asked: &[ModulePath],
    loaded: &LoadReport,
    findings: &mut Findings,
) {
    // Each file, and each folder on the way to it.
    let names = paths
        .iter()
        .map(ModulePath::as_str)
        .flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]));
    let mut spellings = BTreeMap::<String, BTreeSet<&str>>::new();
    names.for_each(|name| _ = spellings.entry(name.to_lowercase()).or_default().insert(name));
    for twins in spellings.values().filter(|twins| twins.len() > 1) {
        let twins = Vec::from_iter(twins.iter().copied()).join(" and ");
        findings.errors.push(
            Problem::new(format!("{twins} differ only in case"))
                .with_remedy("rename one: Windows and macOS cannot keep both"),
        );
    }

    let is_unfit = |path: &&&str| path.rsplit('/').next().is_some_and(|name| !suits_windows(name));
    findings.warnings.extend(spellings.values().flatten().filter(is_unfit).map(|path| {
        Problem::new(format!("Windows cannot have a file or a folder called {path}")).with_remedy(
            "rename it: leave out * ? \" < > |, a last dot or space, and devices' names such as aux and con",
        )
    }));

    let folded = |path: &ModulePath| path.as_str().to_lowercase();
    for path in asked.iter().filter(|path| paths.binary_search(path).is_err()) {
        findings.errors.extend(spellings.get(&folded(path)).and_then(BTreeSet::first).map(
            |real| {
                Problem::new(format!("the scripts name {path}, but the file is {real}"))
                    .with_remedy("spell both alike: Linux tells them apart")
            },
        ));
    }

    let used: BTreeSet<String> = loaded.images.iter().map(folded).collect();
    let art = paths.iter().filter(|path| ART.contains(&&*path.extension()) && !is_fixture(path));
    let unused = art.filter(|path| loaded.is_complete && !used.contains(&folded(path)));
    findings.warnings.extend(unused.map(|path| {
        Problem::new(format!("{path} is not used"))
            .with_remedy("name it in a script, or take it out of the module")
    }));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only a system that ignores case finds such a file, so no folder on this one need show it.
    #[test]
    fn a_file_found_under_another_spelling_is_an_error() {
        let path = |text| ModulePath::new(text).unwrap();
        let (paths, mut findings) = ([path("art/Map.png"), path("b.luau")], Findings::default());
        check(
            &paths,
            &[path("Art/map.png"), path("b.luau")],
            &LoadReport::default(),
            &mut findings,
        );
        let causes: Vec<_> = findings.errors.iter().map(Problem::cause).collect();
        assert_eq!(causes, ["the scripts name Art/map.png, but the file is art/Map.png"]);
    }

    #[test]
    fn a_name_that_windows_refuses_gets_a_warning() {
        let paths =
            ["aux/a.luau", "auxiliary.luau", "why?.luau"].map(|it| ModulePath::new(it).unwrap());
        let mut findings = Findings::default();
        check(&paths, &[], &LoadReport::default(), &mut findings);
        let names = findings.warnings.iter().filter_map(|it| it.cause().rsplit(' ').next());
        assert_eq!(Vec::from_iter(names), ["aux", "why?.luau"]);
    }
}
