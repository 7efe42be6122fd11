//! A program's classes as the runtime would have them: joined, slid, and with categories attached.

use std::collections::{HashMap, HashSet};
use std::iter;
use std::path::PathBuf;

use abi::layout;
use anyhow::{Context, Result, bail, ensure};
use toolchain::{Project, Toolchain};

use crate::library::Library;
use crate::types::Member;
use crate::{Arch, source};

/// How many names an error lists.
const MAX_LISTED: usize = 50;

#[derive(Debug, Default)]
pub struct Class {
    pub name: String,
    pub(crate) superclass: Option<String>,
    /// The file that it was compiled from, unless it is the library's.
    pub(crate) file: Option<PathBuf>,
    /// Where its own ivars begin.
    pub(crate) start: usize,
    /// Where they end, not rounded.
    pub(crate) size: usize,
    /// How far they have moved from where they were compiled.
    pub(crate) slide: usize,
    pub(crate) ivars: Vec<Ivar>,
    /// In lookup order: the category that loads last, first, and the class's own at the end.
    pub(crate) methods: Vec<Methods>,
    /// Whether the source has only its `@interface`.
    pub(crate) is_stub: bool,
    /// Whether an attribute aligns one of its ivars.
    pub(crate) is_hand_aligned: bool,
    /// Whether it has more ivars than can be known for this processor.
    pub(crate) hides_ivars: bool,
}

#[derive(Debug)]
pub(crate) struct Ivar {
    /// Placed from the start of the object.
    pub member: Member,
    pub encoding: String,
    pub alignment: usize,
}

/// The selectors of a class or of one category.
#[derive(Debug, Default)]
pub(crate) struct Methods {
    pub category: Option<String>,
    pub instance: Vec<String>,
    pub class: Vec<String>,
}

impl Methods {
    pub fn declared(category: Option<String>, signed: &[String]) -> Self {
        let mut methods = Self { category, ..Self::default() };
        methods.add(signed);
        methods
    }

    /// Puts `-name` and `+name` in front of their lists, where a compiler would have them.
    pub fn add(&mut self, signed: &[String]) {
        for (sign, list) in [('-', &mut self.instance), ('+', &mut self.class)] {
            let added =
                signed.iter().filter_map(|method| method.strip_prefix(sign)).map(String::from);
            let mut seen = HashSet::new();
            *list = added.chain(list.drain(..)).filter(|name| seen.insert(name.clone())).collect();
        }
    }
}

pub struct Program {
    pub(crate) arch: Arch,
    /// Each after its superclass, and otherwise in the order of the source.
    pub(crate) classes: Vec<Class>,
    index: HashMap<String, usize>,
    library: Library,
}

impl Program {
    pub fn read(toolchain: &Toolchain, project: &Project, arch: Arch) -> Result<Self> {
        let images = source::compile(toolchain, project, arch)?;
        let library = Library::open(&toolchain.sdk.shared_library())?;
        let mut program = Self { arch, classes: Vec::new(), index: HashMap::new(), library };

        let (mut names, mut waiting, mut categories) = (Vec::new(), HashMap::new(), Vec::new());
        for image in images {
            categories.extend(image.categories);
            for class in image.classes {
                let (name, file) = (class.name.clone(), class.file.clone().unwrap_or_default());
                if let Some(Class { file: Some(first), .. }) = waiting.insert(name.clone(), class) {
                    let (first, file) = (first.display(), file.display());
                    bail!(
                        "{name} is implemented in both {first} and {file}; give one program's files"
                    );
                }
                names.push(name);
            }
        }
        for name in names {
            program.realize(&name, &mut waiting)?;
        }
        for (name, methods) in categories {
            let index = program.realize(&name, &mut waiting)?;
            program.classes[index].methods.insert(0, methods);
        }
        Ok(program)
    }

    /// Adds a class after its superclasses, taking from the library any that is not `waiting`.
    fn realize(&mut self, name: &str, waiting: &mut HashMap<String, Class>) -> Result<usize> {
        let (mut chain, mut seen) = (Vec::new(), HashSet::new());
        let mut next = Some(name.to_owned());
        while let Some(name) = next.filter(|name| !self.index.contains_key(name)) {
            ensure!(seen.insert(name.clone()), "{name} inherits from itself");
            let class = waiting.remove(&name).or_else(|| self.library.class(&name, self.arch));
            let class = class
                .with_context(|| format!("{name} is neither in isakit nor among your files"))?;
            next = class.superclass.clone();
            chain.push(class);
        }
        for mut class in chain.into_iter().rev() {
            let superclass_size = self.superclass(&class).map_or(0, |superclass| superclass.size);
            let alignments = class.ivars.iter().map(|ivar| ivar.alignment);
            class.slide = layout::slide(class.start, superclass_size, alignments);
            class.start += class.slide;
            class.size += class.slide;
            class.ivars.iter_mut().for_each(|ivar| ivar.member.first_bit += class.slide * 8);
            self.index.insert(class.name.clone(), self.classes.len());
            self.classes.push(class);
        }
        Ok(self.index[name])
    }

    /// Makes sure of the named classes, which may be the library's.
    pub fn require(&mut self, names: &[String]) -> Result<()> {
        for name in names {
            if self.realize(name, &mut HashMap::new()).is_err() {
                let mut known: Vec<_> = self.classes.iter().map(|class| &*class.name).collect();
                let more = known.len().saturating_sub(MAX_LISTED);
                known.truncate(MAX_LISTED);
                let rest = if more > 0 { format!(" and {more} more") } else { String::new() };
                ensure!(
                    !known.is_empty(),
                    "there is no class {name}; the source has none of its own"
                );
                bail!("there is no class {name}; the classes are {}{rest}", known.join(", "));
            }
        }
        Ok(())
    }

    pub fn get(&self, name: &str) -> Option<&Class> {
        self.index.get(name).map(|&index| &self.classes[index])
    }

    /// The classes that the source declares.
    pub fn own_classes(&self) -> impl Iterator<Item = &Class> {
        self.classes.iter().filter(|class| class.file.is_some())
    }

    /// The library's classes that the source has categories on.
    pub fn extended_classes(&self) -> impl Iterator<Item = &Class> {
        self.classes.iter().filter(|class| class.file.is_none() && class.methods.len() > 1)
    }

    pub(crate) fn superclass(&self, class: &Class) -> Option<&Class> {
        self.get(class.superclass.as_ref()?)
    }

    /// The class, and then each one above it.
    pub(crate) fn ancestry<'a>(&'a self, class: &'a Class) -> impl Iterator<Item = &'a Class> {
        iter::successors(Some(class), |class| self.superclass(class))
    }

    /// The classes with all that they inherit from, each once and after its superclass.
    pub(crate) fn with_ancestors(&self, classes: &[&Class]) -> Vec<&Class> {
        let mut wanted = HashSet::new();
        for class in classes {
            self.ancestry(class).all(|class| wanted.insert(&*class.name));
        }
        self.classes.iter().filter(|class| wanted.contains(&*class.name)).collect()
    }

    /// Every ivar of an instance in order, with the class that declares it.
    pub(crate) fn all_ivars<'a>(&'a self, class: &'a Class) -> Vec<(&'a Class, &'a Ivar)> {
        let owners: Vec<_> = self.ancestry(class).collect();
        let of = |owner: &'a Class| owner.ivars.iter().map(move |ivar| (owner, ivar));
        owners.into_iter().rev().flat_map(of).collect()
    }

    /// The instance size and the allocated size of a class whose ivars end at `used`.
    pub(crate) fn sizes(&self, used: usize) -> (usize, usize) {
        let instance = layout::instance_size(used, self.arch.word());
        let asked = layout::allocated_size(instance).expect("a class's size has 32 bits");
        (instance, if self.arch == Arch::X86_64 { (self.library.block_size)(asked) } else { asked })
    }
}
