//! NSBundle: a folder of resources. There is one object for each folder, and it lasts for good.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::flatness::Flatness;
use super::{Access, as_string, as_url, directory};
use crate::collection::{NSArray, NSDictionary};
use crate::plist::{Mutability, read_file};
use crate::prelude::*;

#[derive(Default)]
pub struct Folder {
    path: PathBuf,
    path_string: OnceLock<Owned<Object>>,
    flatness: Flatness,
    info: OnceLock<Owned<NSDictionary>>,
    /// By name, the tables of strings that have been asked for.
    tables: sys::Mutex<BTreeMap<String, Option<Owned<NSDictionary>>>>,
}

#[class(extends = Object, state = Folder)]
pub struct NSBundle;

static BUNDLES: sys::Mutex<BTreeMap<PathBuf, Owned<NSBundle>>> = sys::Mutex::new(BTreeMap::new());

pub(super) fn is_package(path: &Path) -> bool {
    path.extension().is_some_and(|found| {
        ["app", "bundle", "framework", "xctest"].iter().any(|known| found == *known)
    })
}

/// The package that an executable or library lies in, at most as deep as `Versions/A/` puts it.
fn package_of(image: &Path) -> Option<&Path> {
    image.ancestors().skip(1).take(3).find(|folder| is_package(folder))
}

/// The languages that the environment asks for, as in `pt-BR`, `pt`.
fn preferred_languages() -> Vec<String> {
    let setting = ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"]
        .iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    let tags = setting
        .iter()
        .flat_map(|setting| setting.split(':'))
        .filter_map(|tag| tag.split(['.', '@']).next());
    tags.flat_map(|tag| [tag.replace('_', "-"), tag.split('_').next().unwrap_or(tag).into()])
        .collect()
}

fn text(string: Option<&NSString>) -> String {
    string.map(|string| string.contents().chars().to_str().into_owned()).unwrap_or_default()
}

/// A type with the dot before it, or nothing.
fn suffix(kind: Option<&NSString>) -> String {
    match text(kind).trim_start_matches('.') {
        "" => String::new(),
        kind => [".", kind].concat(),
    }
}

impl NSBundle {
    fn at(path: &Path) -> Owned<Self> {
        let path: PathBuf = std::path::absolute(path).unwrap_or_default().components().collect();
        let new = Self::create(Folder { path: path.clone(), ..Folder::default() });
        BUNDLES.lock().entry(path).or_insert_with(|| new.clone()).clone()
    }

    fn inner(&self, names: &[&str]) -> Option<PathBuf> {
        names.iter().map(|name| self.state().path.join(name)).find(|path| path.exists())
    }

    fn resources(&self) -> PathBuf {
        self.inner(&["Contents/Resources", "Resources"])
            .unwrap_or_else(|| self.state().path.clone())
    }

    /// Where to look, from the resources' folder: first for all languages, and then for the best.
    fn search_folders(
        &self,
        subfolder: Option<&NSString>,
        language: Option<&NSString>,
    ) -> Vec<PathBuf> {
        let mut languages =
            language.map_or_else(preferred_languages, |language| vec![language.to_string()]);
        languages.extend([
            "Base".into(),
            text(self.development_language().as_deref()),
            "en".into(),
        ]);
        let localized = languages.iter().map(|language| PathBuf::from(format!("{language}.lproj")));
        let subfolder = text(subfolder);
        [PathBuf::new()]
            .into_iter()
            .chain(localized)
            .map(|folder| folder.join(subfolder.trim_matches('/')))
            .collect()
    }

    fn find_all(
        &self,
        kind: Option<&NSString>,
        subfolder: Option<&NSString>,
        language: Option<&NSString>,
    ) -> Vec<PathBuf> {
        let (suffix, root, mut found) = (suffix(kind), self.resources(), BTreeMap::new());
        for folder in self.search_folders(subfolder, language) {
            let stored = directory::names(&root.join(&folder)).unwrap_or_default();
            for file in stored.iter().map(|name| root.join(&folder).join(name)) {
                if let Some(name) = file
                    .file_name()
                    .filter(|name| name.as_encoded_bytes().ends_with(suffix.as_bytes()))
                {
                    found.entry(name.to_owned()).or_insert(file);
                }
            }
        }
        found.into_values().collect()
    }

    fn find(
        &self,
        name: Option<&NSString>,
        kind: Option<&NSString>,
        subfolder: Option<&NSString>,
        language: Option<&NSString>,
    ) -> Option<PathBuf> {
        let (name, suffix) = (text(name), suffix(kind));
        if name.is_empty() {
            return self
                .find_all(kind, subfolder, language)
                .into_iter()
                .next()
                .filter(|_| !suffix.is_empty());
        }
        let name = [name.trim_start_matches('/'), &suffix].concat();
        let Folder { path, flatness, .. } = self.state();
        if subfolder.is_none() && language.is_none() && flatness.holds_for(path) {
            return Some(path.join(name)).filter(|path| path.exists());
        }
        let (root, folders) = (self.resources(), self.search_folders(subfolder, language));
        folders.iter().map(|folder| root.join(folder).join(&name)).find(|path| path.exists())
    }

    fn table(&self, name: &NSString) -> Option<Owned<NSDictionary>> {
        let key = name.to_string();
        if let Some(table) = self.state().tables.lock().get(&key) {
            return table.clone();
        }
        let table = self
            .find(Some(name), Some(ns!("strings")), None, None)
            .and_then(|path| read_file(&path, Mutability::default()).ok());
        self.state().tables.lock().entry(key).or_insert_with(|| table.clone()).clone()
    }
}

#[methods]
impl NSBundle {
    #[sel("+mainBundle")]
    pub fn main() -> &'static Self {
        static MAIN: OnceLock<Owned<NSBundle>> = OnceLock::new();
        MAIN.get_or_init(|| {
            let executable = std::env::current_exe().unwrap_or_default();
            Self::at(package_of(&executable).or(executable.parent()).unwrap_or(Path::new(".")))
        })
    }

    #[sel("+bundleForClass:")]
    fn for_class(owner: Option<Class>) -> &'static Self {
        /// By class.
        static KNOWN: sys::Mutex<BTreeMap<usize, &NSBundle>> = sys::Mutex::new(BTreeMap::new());
        let address = owner.map_or(0, Class::address);
        if let Some(bundle) = KNOWN.lock().get(&address) {
            return bundle;
        }
        let image = runtime::api::images::class_getImageName(owner).unwrap_or(Text::EMPTY);
        let bundle = package_of(Path::new(&*image.to_str()))
            .map_or_else(Self::main, |it| Self::at(it).leak());
        KNOWN.lock().insert(address, bundle);
        bundle
    }

    #[sel("+bundleWithPath:")]
    #[sel("+bundleWithURL:")]
    fn with_place(place: Option<&Object>) -> Option<Owned<Self>> {
        Access::Read.path_of(place).ok().filter(|path| path.is_dir()).map(|path| Self::at(&path))
    }

    #[sel("initWithPath:")]
    #[sel("initWithURL:")]
    fn init_with_place(this: Owned<Self>, place: Option<&Object>) -> Option<Owned<Self>> {
        drop(this);
        Self::with_place(place)
    }

    #[sel("+allBundles")]
    fn all() -> Owned<NSArray> {
        Self::main();
        let bundles = BUNDLES.lock().values().map(|bundle| bundle.clone().into_type()).collect();
        NSArray::from_vec(bundles)
    }

    #[sel("+bundleWithIdentifier:")]
    fn with_identifier(identifier: Option<&NSString>) -> Option<Owned<Object>> {
        let has_it = |bundle: &Owned<Object>| {
            bundle.cast::<Self>().identifier().is_some_and(|own| own.is_equal_to_string(identifier))
        };
        Self::all().to_vec().into_iter().find(has_it)
    }

    #[sel("bundlePath")]
    fn path(&self) -> &Object {
        self.state().path_string.get_or_init(|| as_string(&self.state().path))
    }

    #[sel("bundleURL")]
    fn url(&self) -> Owned<Object> {
        as_url(&self.state().path)
    }

    #[sel("resourcePath")]
    fn resource_path(&self) -> Owned<Object> {
        as_string(self.resources())
    }

    #[sel("resourceURL")]
    fn resource_url(&self) -> Owned<Object> {
        as_url(self.resources())
    }

    #[sel("executablePath")]
    fn executable_path(&self) -> Option<Owned<Object>> {
        if self.is(Self::main()) {
            return std::env::current_exe().ok().map(as_string);
        }
        let name = self.info_for(Some(ns!("CFBundleExecutable")))?.cast::<NSString>().to_string();
        self.inner(&[&format!("Contents/MacOS/{name}"), &name]).map(as_string)
    }

    #[sel("executableURL")]
    fn executable_url(&self) -> Option<Owned<Object>> {
        self.executable_path().map(|path| as_url(path.cast::<NSString>().to_path()))
    }

    #[sel("infoDictionary")]
    fn info(&self) -> &NSDictionary {
        self.state().info.get_or_init(|| {
            let path = self.inner(&["Contents/Info.plist", "Resources/Info.plist", "Info.plist"]);
            path.and_then(|path| read_file(&path, Mutability::default()).ok())
                .unwrap_or_else(|| NSDictionary::from_pairs([]))
        })
    }

    #[sel("objectForInfoDictionaryKey:")]
    fn info_for(&self, key: Option<&Object>) -> Option<&Object> {
        self.info().object_for(key)
    }

    #[sel("bundleIdentifier")]
    pub fn identifier(&self) -> Option<Owned<NSString>> {
        self.info_for(Some(ns!("CFBundleIdentifier")))?.downcast().map(NSString::retain)
    }

    #[sel("developmentLocalization")]
    fn development_language(&self) -> Option<Owned<NSString>> {
        self.info_for(Some(ns!("CFBundleDevelopmentRegion")))?.downcast().map(NSString::retain)
    }

    #[sel("localizations")]
    fn localizations(&self) -> Owned<NSArray> {
        NSArray::from_vec(
            self.find_all(Some(ns!("lproj")), None, None)
                .iter()
                .filter_map(|folder| folder.file_stem())
                .map(as_string)
                .collect(),
        )
    }

    #[sel("preferredLocalizations")]
    fn preferred_localizations(&self) -> Owned<NSArray> {
        let present: Vec<_> =
            self.localizations().to_vec().iter().map(|name| text(Some(name.cast()))).collect();
        let best = preferred_languages().into_iter().find(|language| present.contains(language));
        let best = best.map(|language| NSString::from_str(&language));
        let best =
            best.or_else(|| self.development_language()).unwrap_or_else(|| ns!("en").retain());
        NSArray::from_vec(vec![best.into_type()])
    }

    #[sel("pathForResource:ofType:")]
    fn path_for(&self, name: Option<&NSString>, kind: Option<&NSString>) -> Option<Owned<Object>> {
        self.path_in(name, kind, None)
    }

    #[sel("pathForResource:ofType:inDirectory:")]
    fn path_in(
        &self,
        name: Option<&NSString>,
        kind: Option<&NSString>,
        subfolder: Option<&NSString>,
    ) -> Option<Owned<Object>> {
        self.localized_path(name, kind, subfolder, None)
    }

    #[sel("pathForResource:ofType:inDirectory:forLocalization:")]
    fn localized_path(
        &self,
        name: Option<&NSString>,
        kind: Option<&NSString>,
        subfolder: Option<&NSString>,
        language: Option<&NSString>,
    ) -> Option<Owned<Object>> {
        self.find(name, kind, subfolder, language).map(as_string)
    }

    #[sel("URLForResource:withExtension:")]
    fn url_for(&self, name: Option<&NSString>, kind: Option<&NSString>) -> Option<Owned<Object>> {
        self.url_in(name, kind, None)
    }

    #[sel("URLForResource:withExtension:subdirectory:")]
    fn url_in(
        &self,
        name: Option<&NSString>,
        kind: Option<&NSString>,
        subfolder: Option<&NSString>,
    ) -> Option<Owned<Object>> {
        self.find(name, kind, subfolder, None).map(as_url)
    }

    #[sel("pathsForResourcesOfType:inDirectory:")]
    fn paths_for(&self, kind: Option<&NSString>, subfolder: Option<&NSString>) -> Owned<NSArray> {
        NSArray::from_vec(self.find_all(kind, subfolder, None).iter().map(as_string).collect())
    }

    #[sel("URLsForResourcesWithExtension:subdirectory:")]
    fn urls_for(&self, kind: Option<&NSString>, subfolder: Option<&NSString>) -> Owned<NSArray> {
        NSArray::from_vec(self.find_all(kind, subfolder, None).iter().map(as_url).collect())
    }

    #[sel("localizedStringForKey:value:table:")]
    fn localized_string(
        &self,
        key: Option<&NSString>,
        fallback: Option<&NSString>,
        table: Option<&NSString>,
    ) -> Owned<Object> {
        let is_given = |text: &&NSString| text.length() > 0;
        let table = self.table(table.filter(is_given).unwrap_or(ns!("Localizable")));
        let found = table.as_ref().zip(key).and_then(|(table, key)| table.object_for(Some(key)));
        found.unwrap_or(fallback.filter(is_given).or(key).unwrap_or(ns!(""))).retain()
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        ns_format!(
            "NSBundle <{}> ({})",
            self.state().path.display(),
            if self.is(Self::main()) { "loaded" } else { "not yet loaded" }
        )
    }
}
