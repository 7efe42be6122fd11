//! Telling an object from any other word, and saying in a few characters what it is.

use bytemap::Ink;
use foundation::prelude::*;
use runtime::abi::isa::{self, Isa};
use runtime::{registry, send, tagged};

use super::{Answer, types};
use crate::memory::{Memory, WORD};
use crate::{counted, descends_from, is_block, is_users, source, zombies};

/// A longer string is cut short.
const LONGEST: usize = 200;

pub struct Inspector {
    pub memory: Memory,
    pub colour: bool,
}

impl Inspector {
    pub fn new(colour: bool) -> Result<Self, String> {
        super::check_lock().map(|()| Self { memory: Memory::open(), colour })
    }

    pub fn paint(&self, ink: Ink, text: impl ToString) -> String {
        ink.paint(&text.to_string(), self.colour)
    }

    /// The class that the word names, if it is an isa, packed or plain.
    pub fn class_of_isa(&self, word: usize) -> Option<Class> {
        let isa = Isa(word);
        let is_sound = if isa.is_packed() {
            word & isa::MAGIC_MASK == isa::MAGIC
        } else {
            word == isa.class()
        };
        let is_known = is_sound && registry::lock().is_known(isa.class());
        // SAFETY: the runtime knows a class at that address.
        is_known.then(|| unsafe {
            Id::from_address(isa.class()).map(|id| Class::from_object(id).realized())
        })?
    }

    pub fn object(&self, address: usize) -> Result<Id, String> {
        // SAFETY: it is used only once it has passed the checks below.
        let object = unsafe { Id::from_address(address) }.ok_or("nil is not an object")?;
        let fault = match self.memory.word(address) {
            _ if object.is_tagged() && tagged::try_class_of(object).is_some() => return Ok(object),
            None => "there is no memory at that address".into(),
            Some(word) if address.is_multiple_of(WORD) && self.class_of_isa(word).is_some() => {
                return Ok(object);
            }
            Some(word) => format!("its first word, {word:#018x}, names no class"),
        };
        Err(format!("{address:#x} is not an object: {fault}"))
    }

    /// What `po` prints.
    pub fn describe(&self, address: usize) -> Answer {
        if address == 0 {
            return Ok("nil".into());
        }
        let object = self
            .class_of_isa(address)
            .map_or_else(|| self.object(address), |class| Ok(class.as_object()))?;
        let class = object.class();
        if let Some(former) = zombies::former_name(class) {
            return Ok(format!("<deallocated {former}: {object:p}>"));
        }
        if registry::lock_for(class).find_method(class, sel!(c"debugDescription")).is_none() {
            return Ok(format!("<{class}: {object:p}>"));
        }
        // SAFETY: it has been checked.
        let object = unsafe { Object::from_id(object) };
        let text = |string: Option<Owned<NSString>>| {
            string.map_or("nil".into(), |string| string.to_string())
        };
        autorelease_pool(|| bridge::catch(|| text(object.debug_description()))).map_err(|thrown| {
            format!(
                "its description threw {}",
                text(thrown.and_then(|thrown| thrown.description()))
            )
        })
    }

    /// The contents of one of the library's values, or the name of a class.
    pub fn summary(&self, id: Id) -> Option<String> {
        let class = id.class();
        if class.is_meta() {
            return Some(class.to_string());
        }
        if is_users(class) || class.name().to_str().contains("Placeholder") {
            return None;
        }
        // SAFETY: the caller has checked the object, and each message is one that its family answers.
        let summary = || unsafe {
            let object = Object::from_id(id);
            if is_block(class) {
                let place = source::of_function(runtime::block::layout(id).invoke as usize);
                place.line.as_ref().map(|line| format!("block at {line}"))
            } else if class.is_subclass_of(NSString::CLASS) {
                Some(quote(&object.cast::<NSString>().to_string()))
            } else if descends_from(class, &["NSNumber", "NSDate", "NSURL"]) {
                Some(object.description()?.to_string())
            } else {
                let noun = if descends_from(class, &["NSDictionary"]) {
                    "key/value pair"
                } else {
                    "element"
                };
                descends_from(class, &["NSArray", "NSDictionary", "NSSet", "NSOrderedSet"])
                    .then(|| quote(&counted(send::message(id, sel!(c"count")), noun)))
            }
        };
        autorelease_pool(|| bridge::catch(summary)).ok().flatten()
    }

    /// What a word is, if it is an object. An odd one counts only if `is_typed` as an object.
    pub fn meaning(&self, word: usize, is_typed: bool) -> Option<String> {
        if let Some(class) = self.class_of_isa(word) {
            return Some(format!(
                "{} {class}",
                if class.is_meta() { "metaclass" } else { "class" }
            ));
        }
        let object = self.object(word).ok().filter(|object| is_typed || !object.is_tagged())?;
        Some(self.summary(object).unwrap_or_else(|| format!("<{}: {object:p}>", object.class())))
    }

    /// For the debugger's own display: the class, the summary, and then each of the user's ivars as
    /// its class, name, offset and type.
    pub fn outline(&self, address: usize) -> Answer {
        if let Some(class) = self.class_of_isa(address) {
            return Ok(format!("Class\n{class}"));
        }
        let object = self.object(address)?;
        let class = object.class();
        let mut lines = vec![
            class.to_string(),
            Ink::Plain.paint(&self.summary(object).unwrap_or_default(), false),
        ];
        let lineage: Vec<_> = class.lineage().filter(|_| !object.is_tagged()).collect();
        for &owner in
            lineage.iter().rev().filter(|&&class| is_users(class) || class.superclass().is_none())
        {
            lines.extend(owner.ivars().filter_map(|ivar| {
                let spelling = types::of_ivar(ivar)
                    .and_then(|found| types::simple(&found))
                    .unwrap_or_default();
                Some(format!(
                    "{owner}\t{}\t{}\t{spelling}\t{}",
                    ivar.name?,
                    ivar.offset()?,
                    ivar.size
                ))
            }));
        }
        Ok(lines.join("\n"))
    }
}

fn quote(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST).collect();
    let rest = if shown.len() < text.len() { "…" } else { "" };
    format!("@\"{}\"{rest}", shown.replace('\\', "\\\\").replace('"', "\\\""))
}
