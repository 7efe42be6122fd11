//! The attributes behind `bridge`, whose documentation shows how to use them.
//!
//! They emit static metadata in clang's format, and thin functions around the Rust that they are
//! given. All that can be a plain function or a generic is in `bridge::glue` instead.

mod class;
mod entry;
mod function;
mod methods;
mod protocol;

use proc_macro::TokenStream;

fn finish(result: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    result.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Makes a unit struct stand for a class.
#[proc_macro_attribute]
pub fn class(options: TokenStream, item: TokenStream) -> TokenStream {
    finish(class::expand(options.into(), item.into()))
}

/// Makes an `impl` block define methods, and a function that sends each message.
#[proc_macro_attribute]
pub fn methods(options: TokenStream, item: TokenStream) -> TokenStream {
    finish(methods::expand(options.into(), item.into()))
}

/// Makes a trait define a protocol, and a function that sends each message.
#[proc_macro_attribute]
pub fn protocol(options: TokenStream, item: TokenStream) -> TokenStream {
    finish(protocol::expand(options.into(), item.into()))
}

/// Exports a function to C, under the name given.
#[proc_macro_attribute]
pub fn export(options: TokenStream, item: TokenStream) -> TokenStream {
    finish(entry::expand_export(options.into(), item.into()))
}
