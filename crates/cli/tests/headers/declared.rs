//! What the headers declare, as libclang reads them.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use clang::{Availability, Clang, Entity, EntityKind, Index, Linkage, Unsaved};
use walkdir::WalkDir;

use crate::checkout;

#[derive(Default)]
pub struct Class {
    pub superclass: Option<String>,
    pub protocols: BTreeSet<String>,
    /// Encodings by selector, which starts with its `+` or `-`.
    pub methods: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Declared {
    pub classes: BTreeMap<String, Class>,
    /// Those of classes and of protocols.
    pub selectors: BTreeSet<String>,
    pub symbols: BTreeSet<String>,
    pub symbols_by_header: BTreeMap<String, BTreeSet<String>>,
}

impl Declared {
    pub fn read() -> Self {
        let include = checkout("include");
        let files = WalkDir::new(&include)
            .sort_by_file_name()
            .into_iter()
            .map(|entry| entry.unwrap().into_path());
        let headers = files.filter(|file| file.extension() == Some("h".as_ref()));
        let source: String = headers
            .map(|file| format!("#import <{}>\n", file.strip_prefix(&include).unwrap().display()))
            .collect();

        let resources = Command::new(toolchain::Clang::find().unwrap().path)
            .arg("-print-resource-dir")
            .output()
            .unwrap()
            .stdout;
        let resources = String::from_utf8(resources).unwrap();
        let flags = [
            &toolchain::OBJC_FLAGS[..],
            &["-isystem", include.to_str().unwrap(), "-resource-dir", resources.trim()],
        ]
        .concat();
        let clang = Clang::new().unwrap();
        let index = Index::new(&clang, false, false);
        let unit = index
            .parser("all.m")
            .arguments(&flags)
            .unsaved(&[Unsaved::new("all.m", source)])
            .parse()
            .unwrap();
        let problems: Vec<_> = unit.get_diagnostics().iter().map(ToString::to_string).collect();
        assert!(problems.is_empty(), "{problems:#?}");

        let mut declared = Self::default();
        for entity in unit.get_entity().get_children() {
            let file = entity
                .get_location()
                .and_then(|place| place.get_expansion_location().file)
                .map(|file| file.get_path());
            if let Some(header) = file.as_deref().and_then(|file| file.strip_prefix(&include).ok())
            {
                declared.add(entity, &header.to_string_lossy());
            }
        }
        declared
    }

    fn add(&mut self, entity: Entity, header: &str) {
        let name = entity.get_name().unwrap_or_default();
        let children = entity.get_children();
        let named = |kind| {
            children
                .iter()
                .filter(move |child| child.get_kind() == kind)
                .filter_map(Entity::get_name)
        };
        let class = match entity.get_kind() {
            EntityKind::FunctionDecl | EntityKind::VarDecl
                if entity.get_linkage() == Some(Linkage::External) && !entity.is_definition() =>
            {
                let symbol = entity.get_mangled_name().unwrap_or(name);
                self.symbols.insert(symbol.clone());
                self.symbols_by_header.entry(header.into()).or_default().insert(symbol);
                return;
            }
            EntityKind::ObjCProtocolDecl => {
                return self.selectors.extend(children.iter().filter_map(selector));
            }
            EntityKind::ObjCInterfaceDecl => name,
            EntityKind::ObjCCategoryDecl => named(EntityKind::ObjCClassRef).next().unwrap(),
            _ => return,
        };
        let class = self.classes.entry(class).or_default();
        class.superclass = class.superclass.take().or(named(EntityKind::ObjCSuperClassRef).next());
        class.protocols.extend(named(EntityKind::ObjCProtocolRef));
        self.selectors.extend(children.iter().filter_map(selector));
        let available =
            children.iter().filter(|child| child.get_availability() != Availability::Unavailable);
        class.methods.extend(
            available.filter_map(|child| Some((selector(child)?, child.get_objc_type_encoding()?))),
        );
    }
}

/// A property's accessors are among its class's children too.
fn selector(entity: &Entity) -> Option<String> {
    match entity.get_kind() {
        EntityKind::ObjCInstanceMethodDecl => Some(format!("-{}", entity.get_name()?)),
        EntityKind::ObjCClassMethodDecl => Some(format!("+{}", entity.get_name()?)),
        _ => None,
    }
}
