//! A function marked `#[sel]`: what it says of a method, and the code that sends its message.

use std::ffi::CString;

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::parse::{Parse, ParseStream};
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, Block, FnArg, Ident, Lifetime, LitCStr, LitStr, Pat, ReturnType, Signature, Token,
    Type, Visibility, parse_quote,
};

pub fn c_string(text: &str) -> LitCStr {
    LitCStr::new(&CString::new(text).expect("a name has no zero byte"), Span::call_site())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Receiver {
    /// `&self`.
    Borrowed,
    /// `this: Owned<Self>`, which an initializer consumes.
    Consumed,
    /// `class: Class`.
    Class,
    /// A class method that does not ask which class it was sent to.
    ThisClass,
}

/// The parameters and the result of something that C calls, free of `Self` and of lifetimes.
pub struct Types {
    pub parameters: Vec<Type>,
    pub result: Type,
    /// Whether a last parameter of type `Varargs` follows the others.
    pub is_variadic: bool,
}

struct Detach<'a>(&'a Type);

impl VisitMut for Detach<'_> {
    fn visit_type_mut(&mut self, node: &mut Type) {
        match node {
            Type::Path(path) if path.path.is_ident("Self") => *node = self.0.clone(),
            Type::Reference(reference) => reference.lifetime = Some(parse_quote!('static)),
            _ => {}
        }
        visit_mut::visit_type_mut(self, node);
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        *lifetime = parse_quote!('static);
    }
}

impl Types {
    /// The first `skip` parameters are left out.
    pub fn of(signature: &Signature, skip: usize, owner: &Type) -> Self {
        let detach = |original: &Type| {
            let mut copy = original.clone();
            Detach(owner).visit_type_mut(&mut copy);
            copy
        };
        let typed = signature.inputs.iter().skip(skip).filter_map(|input| match input {
            FnArg::Typed(typed) => Some(detach(&typed.ty)),
            FnArg::Receiver(_) => None,
        });
        let mut parameters: Vec<_> = typed.collect();
        let is_variadic = parameters
            .pop_if(|last| matches!(last, Type::Path(path) if path.path.is_ident("Varargs")))
            .is_some();
        let result = match &signature.output {
            ReturnType::Default => parse_quote!(()),
            ReturnType::Type(_, result) => detach(result),
        };
        Self { parameters, result, is_variadic }
    }

    pub fn names(&self) -> Vec<Ident> {
        (0..self.parameters.len()).map(|index| format_ident!("argument_{index}")).collect()
    }
}

pub struct Function {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub signature: Signature,
    /// With none, the function only sends its message.
    pub body: Option<Block>,
    /// Without their `+`. The function sends the first.
    pub selectors: Vec<String>,
    pub receiver: Receiver,
    pub to_super: bool,
    pub is_optional: bool,
    /// In a protocol, the attributes of the property that this gets.
    pub property: Option<LitStr>,
}

impl Parse for Function {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (marks, attributes): (Vec<_>, _) = input
            .call(Attribute::parse_outer)?
            .into_iter()
            .partition(|mark| mark.path().is_ident("sel"));
        let (visibility, signature): (_, Signature) = (input.parse()?, input.parse()?);
        let body =
            if input.parse::<Option<Token![;]>>()?.is_some() { None } else { Some(input.parse()?) };
        let mut function = Self {
            attributes,
            visibility,
            signature,
            body,
            selectors: Vec::new(),
            receiver: Receiver::Borrowed,
            to_super: false,
            is_optional: false,
            property: None,
        };
        for mark in marks {
            mark.parse_args_with(|input: ParseStream| function.parse_mark(input))?;
        }
        function.check()?;
        Ok(function)
    }
}

impl Function {
    fn parse_mark(&mut self, input: ParseStream) -> syn::Result<()> {
        let selector = input.parse::<LitStr>()?.value();
        let first_is = |name| matches!(self.signature.inputs.first(), Some(FnArg::Typed(first)) if matches!(&*first.pat, Pat::Ident(pattern) if pattern.ident == name));
        self.receiver = match selector.starts_with('+') {
            true if first_is("class") => Receiver::Class,
            true => Receiver::ThisClass,
            false if first_is("this") => Receiver::Consumed,
            false if self.signature.receiver().is_some() => Receiver::Borrowed,
            false => {
                return Err(
                    input.error("an instance method starts with `&self` or `this: Owned<Self>`")
                );
            }
        };
        self.selectors.push(selector.trim_start_matches('+').to_owned());
        while input.parse::<Option<Token![,]>>()?.is_some() {
            if input.parse::<Option<Token![super]>>()?.is_some() {
                self.to_super = true;
                continue;
            }
            match input.parse::<Ident>()?.to_string().as_str() {
                "optional" => self.is_optional = true,
                "property" => {
                    self.property = Some(input.parse::<Token![=]>().and_then(|_| input.parse())?)
                }
                _ => return Err(input.error("expected `super`, `optional` or `property`")),
            }
        }
        Ok(())
    }

    fn check(&self) -> syn::Result<()> {
        let count = self.types(&parse_quote!(())).parameters.len();
        let problem = match self.selectors.first() {
            None => "this needs a `#[sel(\"…\")]`; plain functions go in a plain `impl`",
            _ if self.selectors.iter().any(|name| name.matches(':').count() != count) => {
                "the selector needs a colon for each parameter"
            }
            Some(name) if family(name) == Some("init") && self.receiver == Receiver::Borrowed => {
                "an initializer starts with `this: Owned<Self>`"
            }
            _ => return Ok(()),
        };
        Err(syn::Error::new_spanned(&self.signature.ident, problem))
    }

    pub fn is_class_method(&self) -> bool {
        matches!(self.receiver, Receiver::Class | Receiver::ThisClass)
    }

    fn receiver_count(&self) -> usize {
        usize::from(self.receiver != Receiver::ThisClass)
    }

    pub fn types(&self, owner: &Type) -> Types {
        Types::of(&self.signature, self.receiver_count(), owner)
    }

    /// As in `-[NSString length]`.
    pub fn title(&self, class: &str, selector: &str) -> String {
        format!("{}[{class} {selector}]", if self.is_class_method() { '+' } else { '-' })
    }

    pub fn returns_retained(&self, selector: &str) -> bool {
        family(selector).is_some_and(|family| family != "init" || !self.is_class_method())
    }

    /// The signature with a plain name for each parameter.
    pub fn plain_signature(&self) -> Signature {
        let mut signature = self.signature.clone();
        for (index, input) in signature.inputs.iter_mut().enumerate() {
            if let FnArg::Typed(typed) = input {
                let name = match index.checked_sub(self.receiver_count()) {
                    Some(index) => format_ident!("argument_{index}"),
                    None => format_ident!("receiver"),
                };
                *typed.pat = parse_quote!(#name);
            }
        }
        signature
    }

    /// A `Method` entry.
    pub fn metadata(&self, selector: &str, owner: &Type, imp: &TokenStream) -> TokenStream {
        let Types { parameters, result, .. } = self.types(owner);
        let name = c_string(selector);
        quote! {{
            const FULL: glue::Signature = glue::Signature::of::<#result>(&[#(glue::parameter::<#parameters>()),*]);
            static TYPES: [u8; FULL.size()] = FULL.bytes();
            glue::method(#name, &TYPES, #imp)
        }}
    }

    /// The function that sends the message, with no visibility. A variadic method has none.
    pub fn sender(&self, class: &str, owner: &Type) -> Option<TokenStream> {
        let types = Some(self.types(owner)).filter(|types| !types.is_variadic)?;
        let (names, Types { parameters, result, .. }) = (types.names(), types);
        let signature = self.plain_signature();
        let selector = c_string(&self.selectors[0]);
        let (title, retained) =
            (self.title(class, &self.selectors[0]), self.returns_retained(&self.selectors[0]));
        let receiver = match self.receiver {
            Receiver::Borrowed => quote!(::bridge::ObjectType::id(self)),
            Receiver::Consumed => quote!(::bridge::Owned::into_id(receiver)),
            Receiver::Class => quote!(receiver.as_object()),
            Receiver::ThisClass => quote!(<#owner as ::bridge::ClassType>::CLASS.as_object()),
        };
        let (target, messenger) = match (self.to_super, self.is_class_method()) {
            (false, _) => (receiver, quote!(messenger)),
            (true, false) => (
                quote!(&raw const *&glue::Super(#receiver, <#owner as ::bridge::ClassType>::CLASS)),
                quote!(super_messenger),
            ),
            (true, true) => (
                quote!(&raw const *&glue::Super(#receiver, <#owner as ::bridge::ClassType>::CLASS.meta())),
                quote!(super_messenger),
            ),
        };
        Some(quote! {
            #signature {
                use ::bridge::glue::{self, Raw};
                // SAFETY: the declaration gives the method's types.
                unsafe {
                    let send: unsafe extern "C-unwind" fn(_, glue::Sel, #(Raw<#parameters>),*) -> Raw<#result> =
                        ::std::mem::transmute(glue::returns::<#result>().#messenger());
                    glue::take(send(#target, glue::sel!(#selector), #(glue::pass(#names)),*), #retained, #title)
                }
            }
        })
    }

    /// The attributes that a sender needs.
    pub fn sender_attributes(&self) -> TokenStream {
        let docs = self.attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
        quote! {
            #(#docs)*
            #[allow(dead_code, clippy::all)]
        }
    }
}

/// The ownership family that a selector's first word puts it in.
fn family(selector: &str) -> Option<&'static str> {
    let is_first_word = |word: &&str| {
        selector
            .trim_start_matches('_')
            .strip_prefix(*word)
            .is_some_and(|rest| !rest.starts_with(char::is_lowercase))
    };
    ["alloc", "copy", "init", "mutableCopy", "new"].into_iter().find(is_first_word)
}

pub fn parse_all(input: ParseStream) -> syn::Result<Vec<Function>> {
    let content;
    syn::braced!(content in input);
    std::iter::from_fn(|| (!content.is_empty()).then(|| content.parse())).collect()
}

/// A trait with a function that sends each message, and its implementation for `owner`.
pub fn sender_trait(
    header: &TokenStream,
    name: &Ident,
    functions: &[Function],
    class: &str,
    owner: &Type,
) -> TokenStream {
    let senders =
        functions.iter().filter_map(|function| Some((function, function.sender(class, owner)?)));
    let (declarations, definitions): (Vec<_>, Vec<_>) = senders
        .map(|(function, sender)| {
            let (attributes, signature) =
                (function.sender_attributes(), function.plain_signature());
            (quote!(#attributes #signature;), quote!(#[inline] #[allow(clippy::all)] #sender))
        })
        .unzip();
    quote! {
        #[allow(dead_code)]
        #header trait #name: ::bridge::ObjectType { #(#declarations)* }
        impl #name for #owner { #(#definitions)* }
    }
}
