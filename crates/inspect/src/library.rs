//! NSObject and Foundation's classes, asked of the library itself: their headers show no ivars.

use std::ffi::{CString, c_char, c_uint};
use std::path::Path;
use std::slice;

use abi::Text;
use abi::metadata::{self, Method};
use anyhow::{Context, Result};

use crate::Arch;
use crate::program::{Class, Ivar, Methods};
use crate::types::{Kind, Member, Record, Type};

type LiveClass = &'static metadata::Class;
type CopyList<T> = unsafe extern "C" fn(LiveClass, &mut c_uint) -> *mut &'static T;

pub(crate) struct Library {
    look_up: unsafe extern "C" fn(*const c_char) -> Option<LiveClass>,
    name: extern "C" fn(LiveClass) -> Text,
    ivars: CopyList<metadata::Ivar>,
    methods: CopyList<Method>,
    selector: extern "C" fn(&Method) -> Text,
    /// The size of the block that the heap gives for a request.
    pub block_size: extern "C" fn(usize) -> usize,
}

impl Library {
    pub fn open(path: &Path) -> Result<Self> {
        // SAFETY: this is our own library, whose headers give these types. It is never closed.
        unsafe {
            let library = libloading::Library::new(path).context("cannot load the runtime")?;
            let library = Box::leak(Box::new(library));
            Ok(Self {
                look_up: *library.get("objc_lookUpClass")?,
                name: *library.get("class_getName")?,
                ivars: *library.get("class_copyIvarList")?,
                methods: *library.get("class_copyMethodList")?,
                selector: *library.get("method_getName")?,
                block_size: *library.get("isakit_block_size")?,
            })
        }
    }

    /// On another processor, a class has only what its header shows, which is the isa at most.
    pub fn class(&self, name: &str, arch: Arch) -> Option<Class> {
        let terminated = CString::new(name).ok()?;
        // SAFETY: the name is a C string.
        let live = unsafe { (self.look_up)(terminated.as_ptr()) }?;
        let superclass = live.superclass.get().map(|superclass| text((self.name)(superclass)));

        let mut ivars: Vec<_> =
            copied(self.ivars, live).into_iter().filter_map(|live| ivar(live, arch)).collect();
        let shown = if arch == Arch::X86_64 { ivars.len() } else { superclass.is_none().into() };
        let hides_ivars = ivars.len() > shown;
        ivars.truncate(shown);

        let selectors = |class| {
            copied(self.methods, class)
                .into_iter()
                .map(|method| text((self.selector)(method)))
                .collect()
        };
        Some(Class {
            name: name.into(),
            superclass,
            start: ivars.first().map_or(0, |ivar| ivar.member.first_bit / 8),
            size: ivars.last().map_or(0, |ivar| ivar.member.bits().end / 8),
            ivars,
            methods: vec![Methods {
                category: None,
                instance: selectors(live),
                class: selectors(live.isa.get()?),
            }],
            hides_ivars,
            ..Class::default()
        })
    }
}

fn copied<T>(copy: CopyList<T>, class: LiveClass) -> Vec<&'static T> {
    let mut count = 0;
    // SAFETY: the function gives null, or `count` pointers in memory from `malloc`.
    unsafe {
        let list = copy(class, &mut count);
        let items =
            if list.is_null() { &[] } else { slice::from_raw_parts(list, count as usize) }.to_vec();
        libc::free(list.cast());
        items
    }
}

fn ivar(live: &metadata::Ivar, arch: Arch) -> Option<Ivar> {
    let encoding = text(live.types?);
    let (value, alignment) = if encoding == "#" {
        let class = Type::new("objc_class", 0, Kind::Record(Record::new(false, None)));
        let pointer = Type::new("", arch.word(), Kind::Pointer("*", class));
        (Type::new("Class", arch.word(), Kind::Typedef(pointer)), arch.word())
    } else {
        (Type::new("(private)", live.size as usize, Kind::Opaque), live.alignment())
    };
    let member =
        Member { name: text(live.name?), value, first_bit: live.offset()? * 8, bit_width: None };
    Some(Ivar { member, encoding, alignment })
}

fn text(text: Text) -> String {
    text.to_str().into()
}
