//! `#[protocol]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Ident, Token, Type, Visibility, parse_quote};

use crate::function::{self, c_string};
use crate::methods::{Options, list};

pub fn expand(options: TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let options: Options = syn::parse2(options)?;
    let parse = |input: ParseStream| {
        let (attributes, visibility) =
            (input.call(Attribute::parse_outer)?, input.parse::<Visibility>()?);
        input.parse::<Token![trait]>()?;
        Ok((attributes, visibility, input.parse::<Ident>()?, function::parse_all(input)?))
    };
    let (attributes, visibility, ident, functions) = parse.parse2(item)?;
    let name = options.name.clone().unwrap_or_else(|| ident.to_string());
    let owner: Type = parse_quote!(::bridge::Object);
    let senders = function::sender_trait(
        &quote!(#(#attributes)* #visibility),
        &ident,
        &functions,
        &name,
        &owner,
    );

    let mut lists: [Vec<_>; 4] = Default::default();
    let mut properties = Vec::new();
    for function in &functions {
        let selector = &function.selectors[0];
        let index = usize::from(function.is_optional) * 2 + usize::from(function.is_class_method());
        lists[index].push(function.metadata(selector, &owner, &quote!(::std::ptr::null())));
        if let Some(attributes) = &function.property {
            let (name, attributes) = (c_string(selector), c_string(&attributes.value()));
            properties.push(quote!(glue::metadata::Property::new(glue::Text::new(#name), glue::Text::new(#attributes))));
        }
    }
    let lists = lists.map(|methods| list("Method", &methods));
    let (name, protocols, properties) =
        (c_string(&name), options.protocols(), list("Property", &properties));
    Ok(quote! {
        #senders

        /// The protocol itself, for `adopts(…)` and `Protocol::new`.
        #[allow(non_upper_case_globals)]
        #visibility static #ident: ::bridge::glue::metadata::Protocol = {
            use ::bridge::glue;

            #[used]
            #[unsafe(link_section = "isakit_protolist")]
            static LISTED: glue::metadata::Link<glue::metadata::Protocol> = glue::metadata::Link::to(&#ident);

            glue::metadata::Protocol {
                protocols: #protocols,
                methods: [#(#lists),*],
                instance_properties: #properties,
                ..glue::metadata::Protocol::new(glue::Text::new(#name))
            }
        };
    })
}
