//! `#[class]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::Parser;
use syn::{ItemStruct, LitStr, Type};

use crate::function::c_string;

#[derive(Default)]
struct Options {
    name: Option<LitStr>,
    symbol: Option<LitStr>,
    extends: Option<Type>,
    state: Option<Type>,
}

fn parse_options(tokens: TokenStream) -> syn::Result<Options> {
    let mut options = Options::default();
    let parser = syn::meta::parser(|option| {
        match option.path.require_ident()?.to_string().as_str() {
            "name" => options.name = Some(option.value()?.parse()?),
            "symbol" => options.symbol = Some(option.value()?.parse()?),
            "extends" => options.extends = Some(option.value()?.parse()?),
            "state" => options.state = Some(option.value()?.parse()?),
            _ => return Err(option.error("expected `name`, `symbol`, `extends` or `state`")),
        }
        Ok(())
    });
    parser.parse2(tokens)?;
    Ok(options)
}

pub fn expand(options: TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let Options { name, symbol, extends, state } = parse_options(options)?;
    let ItemStruct { attrs, vis, ident, .. } = syn::parse2(item)?;
    let name = name.map_or(ident.to_string(), |name| name.value());
    let symbol = symbol.map_or(format!("OBJC_CLASS_$_{name}"), |symbol| symbol.value());
    let meta_symbol = format!("OBJC_METACLASS_$_{name}");
    let c_name = c_string(&name);

    // Every root class but NSObject derefs to it, since that type also stands for `id`.
    let deref = (ident != "Object").then(|| {
        let target = extends.as_ref().map_or(quote!(::bridge::Object), |parent| quote!(#parent));
        quote! {
            impl ::std::ops::Deref for #ident {
                type Target = #target;

                #[inline(always)]
                fn deref(&self) -> &#target {
                    ::bridge::glue::upcast(self)
                }
            }
        }
    });
    let accessor = state.as_ref().map(|state| {
        quote! {
            impl #ident {
                #[inline(always)]
                #[allow(dead_code)]
                pub(crate) fn state(&self) -> &#state {
                    ::bridge::glue::state(self)
                }
            }
        }
    });
    let (parent, ivars) = match (&extends, &state) {
        (Some(parent), None) => (quote!(Some(<#parent as ::bridge::ClassType>::SHAPE)), quote!()),
        (Some(parent), Some(_)) => (
            quote!(Some(<#parent as ::bridge::ClassType>::SHAPE)),
            quote!(glue::state_ivar::<#ident>(&OFFSET)),
        ),
        (None, _) => (quote!(None), quote!(glue::isa_ivar(&OFFSET))),
    };
    let ivar_count = usize::from(!ivars.is_empty());
    let offset_symbol =
        format!("OBJC_IVAR_$_{name}.{}", if extends.is_some() { "_state" } else { "isa" });
    let offset = (ivar_count > 0).then(|| {
        quote! {
            #[unsafe(export_name = #offset_symbol)]
            static OFFSET: metadata::IvarOffset = metadata::IvarOffset::new(<#ident as ClassType>::SHAPE.start);
        }
    });
    let (structors, structor_count) = match state {
        Some(_) => (quote!(glue::structors::<#ident>()), 2_usize),
        None => (quote!([]), 0),
    };
    let state = state.map_or(quote!(()), |state| quote!(#state));

    Ok(quote! {
        #(#attrs)*
        #[repr(C)]
        #vis struct #ident(::bridge::glue::Opaque);

        #deref
        #accessor

        #[allow(private_interfaces)]
        const _: () = {
            use ::bridge::glue::{self, metadata};
            use ::bridge::ClassType;

            // SAFETY: the statics below describe this type.
            unsafe impl ClassType for #ident {
                type State = #state;
                const NAME: &'static ::std::ffi::CStr = #c_name;
                const SHAPE: glue::Shape = glue::Shape::of::<#state>(&CLASS, &META, #parent);
            }

            #offset
            static IVARS: metadata::Entries<metadata::Ivar, #ivar_count> = metadata::Entries::new([#ivars]);
            static STRUCTORS: metadata::Entries<metadata::Method, #structor_count> = metadata::Entries::new(#structors);
            static RO: metadata::ClassRo = glue::class_ro::<#ident>(metadata::List::to(&IVARS), metadata::List::to(&STRUCTORS), #structor_count > 0);
            static META_RO: metadata::ClassRo = glue::metaclass_ro::<#ident>();

            #[unsafe(export_name = #symbol)]
            static CLASS: metadata::Class = glue::class::<#ident>(&RO);
            #[unsafe(export_name = #meta_symbol)]
            static META: metadata::Class = glue::metaclass::<#ident>(&META_RO);

            #[used]
            #[unsafe(link_section = "isakit_classlist")]
            static LISTED: metadata::Link<metadata::Class> = metadata::Link::to(&CLASS);
        };
    })
}
