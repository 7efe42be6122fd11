//! NSMethodSignature.

use std::ffi::CString;
use std::hash::BuildHasher;
use std::sync::OnceLock;

use runtime::abi::encoding::{self, Kind};
use runtime::arch::Convention;
use runtime::protocol::Part;
use runtime::{Method, registry};
use rustc_hash::{FxBuildHasher, FxHashMap};
use sys::Mutex;

use crate::prelude::*;

/// What an invocation that retains its arguments does with one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Nothing,
    Object,
    Block,
    CString,
}

pub struct Parsed {
    /// The result's, then each argument's.
    types: Vec<(CString, Holds)>,
    convention: Convention,
}

#[class(extends = Object, state = OnceLock<Parsed>)]
pub struct NSMethodSignature;

/// Signatures by their encoding, so that forwarding parses each once.
static KNOWN: Mutex<FxHashMap<Box<[u8]>, Owned<NSMethodSignature>>> =
    Mutex::new(FxHashMap::with_hasher(FxBuildHasher));
/// The table starts afresh past this many, so that made-up encodings cannot fill memory.
const MAX_KNOWN: usize = 4096;

impl NSMethodSignature {
    pub fn of_encoding(text: &[u8]) -> Owned<Self> {
        // A lock that is busy, or that a fork left held, only costs a parse.
        if let Some(known) = KNOWN.try_lock().and_then(|known| known.get(text).cloned()) {
            return known;
        }
        let signature = Self::create(parse(text).into());
        let evicted = KNOWN.try_lock().map(|mut known| {
            let evicted = (known.len() == MAX_KNOWN).then(|| std::mem::take(&mut *known));
            (evicted, known.insert(text.into(), signature.clone()))
        });
        drop(evicted);
        signature
    }

    pub fn of_method(method: &Method) -> Option<Owned<Self>> {
        method.types.map(Text::bytes).filter(|types| !types.is_empty()).map(Self::of_encoding)
    }

    /// A Mac also answers for a method that the class only promises, through a protocol.
    pub(super) fn from_protocols(class: Class, selector: Sel) -> Option<Owned<Self>> {
        let registry = registry::lock_for(class);
        let parts =
            [true, false].map(|is_required| Part { is_required, is_instance: !class.is_meta() });
        let mut protocols = class.lineage().flat_map(|class| registry.adopted_protocols(class));
        let method = protocols.find_map(|protocol| {
            parts.iter().find_map(|&part| protocol.find_method(selector, part, &registry))
        });
        drop(protocols);
        drop(registry);
        Self::of_method(method?)
    }

    fn parsed(&self) -> &Parsed {
        self.state().get().unwrap_or_else(|| {
            raise!(
                NSInvalidArgumentException,
                "*** Make an NSMethodSignature with +signatureWithObjCTypes:"
            )
        })
    }

    pub fn convention(&self) -> &Convention {
        &self.parsed().convention
    }

    /// The result is value 0, and the arguments follow.
    pub(super) fn holds(&self, value: usize) -> Holds {
        self.parsed().types[value].1
    }
}

fn parse(text: &[u8]) -> Parsed {
    let refuse = |problem: &dyn std::fmt::Display| -> ! {
        let text = String::from_utf8_lossy(text);
        raise!(
            NSInvalidArgumentException,
            "+[NSMethodSignature signatureWithObjCTypes:]: unsupported type encoding spec in '{text:.200}': {problem}"
        )
    };
    let types = encoding::signature(text).unwrap_or_else(|error| refuse(&error));
    let Some((result, arguments)) = types.split_first() else {
        refuse(&"type signature is empty.")
    };
    if types.iter().any(|value| value.kind == Kind::Unknown) {
        refuse(&"one of its types has no encoding");
    }
    let describe = |value: &encoding::Type| {
        let holds = match value.kind {
            Kind::Object => Holds::Object,
            Kind::Block => Holds::Block,
            Kind::CString => Holds::CString,
            _ => Holds::Nothing,
        };
        (CString::new(value.text).unwrap_or_default(), holds)
    };
    Parsed {
        types: types.iter().map(describe).collect(),
        convention: Convention::new(result, arguments),
    }
}

#[methods]
impl NSMethodSignature {
    #[sel("+signatureWithObjCTypes:")]
    fn with_types(types: Text) -> Owned<Self> {
        Self::of_encoding(types.bytes())
    }

    #[sel("numberOfArguments")]
    pub fn argument_count(&self) -> usize {
        self.convention().arguments().len()
    }

    #[sel("getArgumentTypeAtIndex:")]
    pub fn argument_type(&self, index: usize) -> *const u8 {
        let arguments = &self.parsed().types[1..];
        let Some((text, _)) = arguments.get(index) else {
            raise!(
                NSInvalidArgumentException,
                "-[NSMethodSignature getArgumentTypeAtIndex:]: index ({index}) out of bounds [0, {}]",
                arguments.len() as isize - 1
            )
        };
        text.as_ptr().cast()
    }

    #[sel("methodReturnType")]
    pub fn return_type(&self) -> *const u8 {
        self.parsed().types[0].0.as_ptr().cast()
    }

    #[sel("methodReturnLength")]
    pub fn return_length(&self) -> usize {
        self.convention().result().1
    }

    #[sel("frameLength")]
    fn frame_length(&self) -> usize {
        self.convention().frame_size()
    }

    #[sel("isOneway")]
    fn is_oneway(&self) -> bool {
        self.parsed().types[0].0.as_bytes().starts_with(b"V")
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other
            .and_then(Object::downcast::<Self>)
            .is_some_and(|other| self.parsed().types == other.parsed().types)
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        FxBuildHasher.hash_one((&self.parsed().types[0].0, self.parsed().types.len())) as usize
    }

    /// Libraries such as Aspects and OCMock read the line about struct returns.
    #[sel("debugDescription")]
    fn debug_description(&self) -> Owned<NSString> {
        let is_special = self.convention().returns() == runtime::arch::Returns::InMemory;
        let mut text = StringBuilder::new();
        write!(
            text,
            "<NSMethodSignature: {:p}>\n    number of arguments = {}\n",
            self.id(),
            self.argument_count()
        );
        write!(
            text,
            "    frame size = {}\n    is special struct return? {}\n",
            self.frame_length(),
            if is_special { "YES" } else { "NO" }
        );
        for (index, (encoding, _)) in self.parsed().types.iter().enumerate() {
            match index {
                0 => write!(text, "    return value: "),
                _ => write!(text, "    argument {}: ", index - 1),
            }
            writeln!(text, "type encoding '{}'", encoding.to_string_lossy());
        }
        text.finish()
    }
}
