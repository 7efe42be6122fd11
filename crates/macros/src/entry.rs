//! The function that C calls, which converts the arguments and the result of a Rust one.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Ident, ItemFn, LitStr, Token, parse_quote};

use crate::function::Types;

pub struct Entry<'a> {
    pub name: &'a Ident,
    pub symbol: &'a str,
    pub types: Types,
    pub returns_retained: bool,
    /// For a method, how to pass on `receiver`, with a comma.
    pub receiver: Option<TokenStream>,
    pub target: TokenStream,
}

impl Entry<'_> {
    pub fn define(self) -> TokenStream {
        let Self { name, symbol, types, returns_retained, receiver, target } = self;
        let (names, Types { parameters, result, is_variadic }) = (types.names(), types);
        let rest = is_variadic.then(|| quote!(rest));
        let call = quote!(#target(#receiver #(glue::receive(#names, #symbol),)* #rest));
        if !is_variadic {
            let hidden = receiver.map(|_| quote!(receiver: glue::Id, _: glue::Sel,));
            return quote! {
                #[unsafe(export_name = #symbol)]
                #[allow(unused_variables, improper_ctypes_definitions)]
                unsafe extern "C-unwind" fn #name(#hidden #(#names: glue::Raw<#parameters>),*) -> glue::Raw<#result> {
                    glue::keep_distinct!(#symbol);
                    // SAFETY: C passes what the type encoding says.
                    unsafe { glue::give::<#result>(#returns_retained, move || #call) }
                }
            };
        }
        // rustc does not quote a naked function's name, so a method's name goes to its handler.
        let export = Some(quote!(#[unsafe(export_name = #symbol)]));
        let (outer_name, inner_name) =
            if receiver.is_some() { (None, export) } else { (export, None) };
        let hidden = receiver.map(|_| quote!(let (receiver, _): (glue::Id, glue::Sel) = (rest.next_word(), rest.next_word());));
        quote! {
            #outer_name
            #[unsafe(naked)]
            unsafe extern "C-unwind" fn #name() {
                #inner_name
                #[allow(unused_variables)]
                extern "C-unwind" fn handle(frame: &mut glue::Frame) -> Option<glue::Imp> {
                    let mut rest = ::bridge::Varargs::of(frame);
                    // SAFETY: C passes what the type encoding says.
                    unsafe {
                        #hidden
                        #(let #names = rest.next_word();)*
                        glue::give_from_variadic::<#result>(#call, #returns_retained, frame)
                    }
                }
                static HANDLER: extern "C-unwind" fn(&mut glue::Frame) -> Option<glue::Imp> = handle;
                glue::intercept_with!(HANDLER)
            }
        }
    }
}

pub fn expand_export(options: TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let parse = |input: ParseStream| {
        let symbol: LitStr = input.parse()?;
        let retained =
            input.parse::<Option<Token![,]>>()?.map(|_| input.parse::<Ident>()).transpose()?;
        match retained {
            Some(word) if word != "retained" => {
                Err(syn::Error::new_spanned(word, "expected `retained`"))
            }
            _ => Ok((symbol.value(), retained.is_some())),
        }
    };
    let (symbol, returns_retained) = parse.parse2(options)?;
    let function: ItemFn = syn::parse2(item)?;
    let name = &function.sig.ident;
    let entry = Entry {
        name: &parse_quote!(exported_entry),
        symbol: &symbol,
        types: Types::of(&function.sig, 0, &parse_quote!(())),
        returns_retained,
        receiver: None,
        target: quote!(#name),
    };
    let entry = entry.define();
    Ok(quote! {
        #function
        const _: () = {
            use ::bridge::glue;
            #entry
        };
    })
}
