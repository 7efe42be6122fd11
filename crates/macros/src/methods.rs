//! `#[methods]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, LitStr, Path, Token, Type, Visibility, parse_quote};

use crate::entry::Entry;
use crate::function::{self, Function, Receiver, c_string};

/// What `#[methods]` and `#[protocol]` take: a name, then `adopts(…)` and `also(…)`, all optional.
pub struct Options {
    pub name: Option<String>,
    adopts: Vec<Path>,
    /// Other classes that get the same methods.
    also: Vec<Path>,
}

impl Parse for Options {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let name = input.parse::<Option<LitStr>>()?.map(|name| name.value());
        input.parse::<Option<Token![,]>>()?;
        let mut options = Self { name, adopts: Vec::new(), also: Vec::new() };
        for list in Punctuated::<syn::MetaList, Token![,]>::parse_terminated(input)? {
            let paths = match list.path.require_ident()?.to_string().as_str() {
                "adopts" => &mut options.adopts,
                "also" => &mut options.also,
                _ => return Err(syn::Error::new_spanned(list, "expected `adopts` or `also`")),
            };
            paths.extend(list.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated)?);
        }
        Ok(options)
    }
}

impl Options {
    /// An expression for the `ProtocolList`.
    pub fn protocols(&self) -> TokenStream {
        let (adopts, count) = (&self.adopts, self.adopts.len());
        quote! {{
            static ENTRIES: glue::metadata::ProtocolEntries<#count> = glue::metadata::Entries::protocols([#(glue::metadata::Link::to(&#adopts)),*]);
            glue::metadata::List::to(&ENTRIES)
        }}
    }
}

/// An expression for a `List` of methods or properties.
pub fn list(kind: &str, entries: &[TokenStream]) -> TokenStream {
    let (kind, count) = (format_ident!("{kind}"), entries.len());
    quote! {{
        static ENTRIES: glue::metadata::Entries<glue::metadata::#kind, #count> = glue::metadata::Entries::new([#(#entries),*]);
        glue::metadata::List::to(&ENTRIES)
    }}
}

struct Block {
    attributes: Vec<Attribute>,
    /// A class of another crate gets its senders through a trait, which this names.
    extension: Option<Ident>,
    owner: Ident,
    functions: Vec<Function>,
}

impl Parse for Block {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<Token![impl]>()?;
        let first = input.parse()?;
        let (extension, owner) = match input.parse::<Option<Token![for]>>()? {
            Some(_) => (Some(first), input.parse()?),
            None => (None, first),
        };
        Ok(Self { attributes, extension, owner, functions: function::parse_all(input)? })
    }
}

pub fn expand(options: TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let options: Options = syn::parse2(options)?;
    let Block { attributes, extension, owner, functions } = syn::parse2(item)?;
    let class = options
        .name
        .clone()
        .unwrap_or_else(|| if owner == "Object" { "NSObject".into() } else { owner.to_string() });
    let owner: Type = parse_quote!(#owner);

    let senders = if let Some(name) = extension {
        let visibility = functions
            .iter()
            .map(|function| &function.visibility)
            .find(|found| !matches!(found, Visibility::Inherited));
        function::sender_trait(
            &quote!(#(#attributes)* #visibility),
            &name,
            &functions,
            &class,
            &owner,
        )
    } else {
        let senders = functions.iter().filter_map(|function| {
            let (attributes, visibility, sender) = (
                function.sender_attributes(),
                &function.visibility,
                function.sender(&class, &owner)?,
            );
            Some(quote!(#attributes #[inline] #visibility #sender))
        });
        quote!(#(#attributes)* impl #owner { #(#senders)* })
    };
    let category = category(&options, &functions, &class, &owner);
    Ok(quote!(#senders #category))
}

/// The methods' bodies, their entries and their metadata.
fn category(options: &Options, functions: &[Function], class: &str, owner: &Type) -> TokenStream {
    let (mut declarations, mut bodies, mut entries) = (Vec::new(), Vec::new(), Vec::new());
    let mut lists = [Vec::new(), Vec::new()];
    for function in functions {
        let Function { attributes, body: Some(body), .. } = function else { continue };
        // A body has another name, so that a call by the function's own name is a message.
        let body_name = format_ident!("body_of_{}", function.signature.ident);
        let (mut declaration, mut signature) =
            (function.plain_signature(), function.signature.clone());
        (declaration.ident, signature.ident) = (body_name.clone(), body_name.clone());
        declarations.push(declaration);
        bodies.push(quote!(#(#attributes)* #[inline(always)] #signature #body));

        for selector in &function.selectors {
            let name = format_ident!("entry_{}", entries.len());
            let receiver = match function.receiver {
                Receiver::Borrowed => quote!(glue::borrow::<#owner>(receiver),),
                Receiver::Consumed => quote!(::bridge::Owned::from_id(receiver),),
                Receiver::Class => quote!(::bridge::Class::from_object(receiver),),
                Receiver::ThisClass => quote!(),
            };
            let entry = Entry {
                name: &name,
                symbol: &function.title(class, selector),
                types: function.types(owner),
                returns_retained: function.returns_retained(selector),
                receiver: Some(receiver),
                target: quote!(<#owner as Bodies>::#body_name),
            };
            entries.push(entry.define());
            lists[usize::from(function.is_class_method())].push(function.metadata(
                selector,
                owner,
                &quote!(#name as *const ()),
            ));
        }
    }
    if entries.is_empty() && options.adopts.is_empty() {
        return quote!();
    }
    let [instance_methods, class_methods] = lists.map(|methods| list("Method", &methods));
    let (protocols, name) = (options.protocols(), c_string(class));
    let lists = quote!(#instance_methods, #class_methods, #protocols);
    let others =
        options.also.iter().map(|other| quote!(glue::shared_category::<#owner, #other>(#lists)));
    let categories = std::iter::once(quote!(glue::category::<#owner>(#name, #lists))).chain(others);
    quote! {
        const _: () = {
            use ::bridge::glue;

            #[allow(dead_code, clippy::too_many_arguments)]
            trait Bodies: ::bridge::ObjectType { #(#declarations;)* }
            impl Bodies for #owner { #(#bodies)* }
            #(#entries)*

            #(const _: () = {
                static CATEGORY: glue::metadata::Category = #categories;
                #[used]
                #[unsafe(link_section = "isakit_catlist")]
                static LISTED: glue::metadata::Link<glue::metadata::Category> = glue::metadata::Link::to(&CATEGORY);
            };)*
        };
    }
}
