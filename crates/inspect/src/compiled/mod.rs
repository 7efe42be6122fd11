//! The classes and categories in an object file, as clang left them for the runtime.

mod debug_info;
mod memory;

use std::mem::offset_of;
use std::path::Path;

use abi::metadata;
use anyhow::{Context, Result, ensure};

use crate::program::{Class, Ivar, Methods};
use crate::types::Member;
use debug_info::DebugInfo;
use memory::{Address, Memory, Target};

#[derive(Default)]
pub(crate) struct Image {
    /// With offsets as compiled, before any sliding.
    pub classes: Vec<Class>,
    /// Each with its class's name.
    pub categories: Vec<(String, Methods)>,
}

/// Where a pointer lies in a struct of nothing but pointers, in words. This holds for 32 bits too.
macro_rules! word_of {
    ($name:ident.$field:ident) => {
        offset_of!(metadata::$name, $field) / size_of::<usize>()
    };
}

/// The same for a class's read-only data, counted from the end of its 32-bit numbers.
macro_rules! ro_word_of {
    ($field:ident) => {
        word_of!(ClassRo.$field) - word_of!(ClassRo.ivar_layout)
    };
}

impl Image {
    /// `names` are those of the file's `@implementation`s, which the runtime's names need not be.
    pub fn read(object: &[u8], names: &[&str], file: &Path) -> Result<Self> {
        let parsed = object::File::parse(object)?;
        let memory = Memory::new(&parsed)?;
        let mut debug_info = DebugInfo::new(&parsed)?;

        let listed = memory.listed("objc_classlist")?;
        ensure!(
            listed.len() == names.len(),
            "it has {} classes, not {}",
            listed.len(),
            names.len()
        );
        let classes = listed.into_iter().zip(names).map(|(class, name)| {
            let class = read_class(&memory, class, debug_info.ivars(name)?)?;
            Ok(Class { file: Some(file.into()), ..class })
        });
        let categories = memory.listed("objc_catlist")?.into_iter();
        Ok(Self {
            classes: classes.collect::<Result<_>>()?,
            categories: categories.map(|at| read_category(&memory, at)).collect::<Result<_>>()?,
        })
    }
}

fn read_class(memory: &Memory, class: Address, members: Vec<Member>) -> Result<Class> {
    let (ro, pointers) = read_only_data(memory, class)?;
    let (_, meta_pointers) = read_only_data(memory, memory.follow(class, word_of!(Class.isa))?)?;

    let entries = entries(memory, pointers, ro_word_of!(ivars))?;
    ensure!(entries.len() == members.len(), "its debug information lacks some ivars");
    let mut end = 0;
    let ivars = entries.into_iter().zip(members).map(|(ivar, mut member)| {
        // Debug information has at most a bit-field's place within its first byte.
        let offset = memory.number(memory.follow(ivar, word_of!(Ivar.offset))?)?;
        member.first_bit = (offset * 8 + member.first_bit % 8).max(end);
        // Some versions also hide that a field as wide as its type is a bit-field.
        let encoding = memory.text(ivar, word_of!(Ivar.types))?;
        member.bit_width = encoding.strip_prefix('b').and_then(|width| width.parse().ok());
        end = member.bits().end;
        let alignment = 1 << memory.number(ivar + word_of!(Ivar.alignment_log2) * memory.word)?;
        Ok(Ivar { member, alignment, encoding })
    });
    Ok(Class {
        name: memory.text(pointers, ro_word_of!(name))?,
        superclass: class_name(memory, class, word_of!(Class.superclass))?,
        start: memory.number(ro + offset_of!(metadata::ClassRo, instance_start))?,
        size: memory.number(ro + offset_of!(metadata::ClassRo, instance_size))?,
        ivars: ivars.collect::<Result<_>>()?,
        methods: vec![Methods {
            category: None,
            instance: selectors(memory, pointers, ro_word_of!(methods))?,
            class: selectors(memory, meta_pointers, ro_word_of!(methods))?,
        }],
        ..Class::default()
    })
}

/// The start of a class's read-only data, and that of the pointers in it.
fn read_only_data(memory: &Memory, class: Address) -> Result<(Address, Address)> {
    let ro = memory.follow(class, word_of!(Class.data))?;
    Ok((ro, ro + offset_of!(metadata::ClassRo, reserved).next_multiple_of(memory.word)))
}

fn read_category(memory: &Memory, category: Address) -> Result<(String, Methods)> {
    let class = class_name(memory, category, word_of!(Category.class))?;
    let methods = Methods {
        category: Some(memory.text(category, word_of!(Category.name))?),
        instance: selectors(memory, category, word_of!(Category.instance_methods))?,
        class: selectors(memory, category, word_of!(Category.class_methods))?,
    };
    Ok((class.context("a category has no class")?, methods))
}

fn class_name(memory: &Memory, holder: Address, word: usize) -> Result<Option<String>> {
    Ok(match memory.pointer(holder, word) {
        None => None,
        Some(Target::Defined(class)) => {
            Some(memory.text(read_only_data(memory, class)?.1, ro_word_of!(name))?)
        }
        Some(Target::Imported(symbol)) => symbol.split_once("$_").map(|(_, name)| name.into()),
    })
}

fn selectors(memory: &Memory, holder: Address, word: usize) -> Result<Vec<String>> {
    let methods = entries(memory, holder, word)?.into_iter();
    methods.map(|method| memory.text(method, word_of!(Method.name))).collect()
}

/// The entries of a list, which opens with their size and their count.
fn entries(memory: &Memory, holder: Address, word: usize) -> Result<Vec<Address>> {
    let Some(Target::Defined(list)) = memory.pointer(holder, word) else { return Ok(Vec::new()) };
    let (size, count) = (memory.number(list)?, memory.number(list + 4)?);
    Ok((0..count).map(|index| list + 8 + index * size).collect())
}
