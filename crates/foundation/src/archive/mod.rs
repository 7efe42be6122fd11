//! Coders and keyed archives, and how Foundation's own classes are written to them.

/// Makes each class adopt NSSecureCoding.
macro_rules! securely_coded {
    ($($class:ident),*) => {$(
        #[methods(adopts(NSSecureCoding))]
        impl $class {
            #[sel("+supportsSecureCoding")]
            fn is_securely_coded() -> bool {
                true
            }
        }
    )*};
}

/// The same for public classes whose names also stand for their subclasses in an archive.
macro_rules! coded_as_itself {
    (subclasses: $($class:ident),*) => {$(
        #[methods]
        impl $class {
            #[sel("classForCoder")]
            fn coded_class(&self) -> Class {
                Self::CLASS
            }
        }
    )*};
    ($($class:ident),*) => {
        securely_coded!($($class),*);
        coded_as_itself!(subclasses: $($class),*);
    };
}

mod archiver;
mod coder;
mod collections;
mod failure;
mod format;
mod protocols;
mod records;
mod sequential;
mod transformer;
mod unarchiver;
mod values;

use archiver::NSKeyedArchiver;
pub use coder::NSCoder;
use protocols::{Archiving, NSCoding, NSSecureCoding, is_securely_coded};
use unarchiver::NSKeyedUnarchiver;
