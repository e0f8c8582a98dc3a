//! Enums and unions.

use std::mem::discriminant;

use pentaform_schema::{Decl, EnumId, Type, UnionId, UnionType, Variant};
use proc_macro2::TokenStream;
use quote::quote;

use super::lowering::{Lowering, Scope};
use super::rules::UNRECOGNIZED;
use super::syntax::{attributes, ident, literal, string};

impl Lowering<'_> {
    pub fn enumeration(&self, id: EnumId) -> TokenStream {
        let (decl, members) = (Decl::Enum(id), &self.model[id].members);
        let (name, own_attributes) = (self.name(decl), self.attributes(decl));
        let names = self.names.enum_members(id).iter();
        let names: Vec<_> = names.map(|name| ident(name)).collect();
        let values: Vec<_> = members.iter().map(|it| literal(&it.value)).collect();
        let attributes = (members.iter()).map(|it| attributes(&it.description, &it.deprecation));
        let (base, other) = (self.ty(&self.model[id].base), ident(UNRECOGNIZED));
        let (borrowed, given, matched, kept, read) = match self.model[id].base {
            Type::String => (
                quote!(&str),
                quote!(impl rt::AsRef<str>),
                quote!(value.as_ref()),
                quote!(other.to_owned()),
                quote!(other),
            ),
            _ => (
                base.clone(),
                base.clone(),
                quote!(value),
                quote!(other),
                quote!(*other),
            ),
        };
        quote! {
            #own_attributes
            #[non_exhaustive]
            pub enum #name {
                #(#attributes #names,)*
                /// A value that the schema does not list.
                #other(#base),
            }
            rt::enumeration!(#name, #base);

            impl #name {
                /// The value that the provider knows it by.
                #[inline]
                pub fn value(&self) -> #borrowed {
                    match self {
                        #(Self::#names => #values,)*
                        Self::#other(other) => #read,
                    }
                }

                /// The member with this value.
                #[inline]
                pub fn from_value(value: #given) -> Self {
                    match #matched {
                        #(#values => Self::#names,)*
                        other => Self::#other(#kept),
                    }
                }
            }
        }
    }

    pub fn union(&self, id: UnionId) -> TokenStream {
        let (decl, union) = (Decl::Union(id), &self.model[id]);
        let (name, attributes) = (self.name(decl), self.attributes(decl));
        let names: Vec<_> = self.names.variants(id).iter().map(|it| ident(it)).collect();
        let types = union.variants.iter().map(|variant| self.ty(&variant.ty));
        let marks = union.variants.iter().map(|it| self.marks(union, it));
        let path = self.declared(decl);
        let accepts = union
            .variants
            .iter()
            .map(|it| self.accepts(&path, union, &it.ty));
        quote! {
            #attributes
            pub enum #name { #(#names(#types),)* }
            rt::union!(#name(#(#names),*));

            impl rt::Union for #name {
                #[inline]
                fn offer(choice: &mut rt::Choice<'_, Self>) {
                    #(choice.variant(Self::#names, #marks);)*
                }
            }

            #(#accepts)*
        }
    }

    /// What tells an object variant from the others: its tags, and its properties.
    fn marks(&self, union: &UnionType, variant: &Variant) -> TokenStream {
        let Type::Object(id) = variant.ty else {
            return quote!(&[], rt::Option::None);
        };
        let properties = &self.model[id].properties;
        let tag = |name: &str, values: &[String]| {
            let (name, values) = (string(name), values.iter().map(|value| string(value)));
            quote!((#name, &[#(#values),*]))
        };
        let tags: Vec<TokenStream> = match &union.discriminator {
            Some(name) if !variant.tags.is_empty() => vec![tag(name, &variant.tags)],
            _ => (properties.iter())
                .filter_map(|it| Some(tag(&it.name, &[it.constant.as_ref()?.to_text()])))
                .collect(),
        };
        let names = properties.iter().map(|it| string(&it.name));
        let required = properties.iter().map(|it| it.must_be_given());
        quote!(&[#(#tags),*], rt::Option::Some(&[#((#names, #required)),*]))
    }

    /// Lets the union take every input of one variant.
    fn accepts(&self, path: &TokenStream, union: &UnionType, ty: &Type) -> TokenStream {
        let has = |ty: Type| union.variants.iter().any(|variant| variant.ty == ty);
        let accept = |shape: TokenStream| quote!(impl rt::Accepts<#shape> for #path {});
        let exact = accept(self.ty(ty));
        let (element, mixed, of_any) = match ty {
            Type::List(element) => (element, quote!(List), quote!(rt::Vec<S>)),
            Type::Map(element) => (element, quote!(Map), quote!(rt::BTreeMap<rt::String, S>)),
            Type::Number if !has(Type::Int) => {
                return [exact, accept(quote!(i64))].into_iter().collect();
            }
            Type::Asset if !has(Type::Archive) => {
                return [exact, accept(quote!(rt::Archive))].into_iter().collect();
            }
            _ => return exact,
        };
        let element = self.ty(element);
        let mixed = accept(quote!(rt::#mixed<#element>));
        if has_rival(union, ty) {
            return quote!(#exact #mixed);
        }
        quote! {
            impl<S> rt::Accepts<#of_any> for #path where #element: rt::Accepts<S> {}
            #mixed
        }
    }
}

/// Whether `ty` is one of several lists, or several maps, among the variants. The compiler cannot
/// then infer an element's type from the union.
pub fn has_rival(union: &UnionType, ty: &Type) -> bool {
    let is_rival = |it: &Variant| it.ty != *ty && discriminant(&it.ty) == discriminant(ty);
    matches!(ty, Type::List(_) | Type::Map(_)) && union.variants.iter().any(is_rival)
}
