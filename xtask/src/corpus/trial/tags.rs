//! Gives a union's variant the tag that it is known by.

use pentaform_codegen::program::{Expr, Field, Form};
use pentaform_schema::{Literal, Model, ObjectId, Type};

/// An object with several tags has none filled in. `None` if it cannot carry this one.
pub fn set_tag(
    model: &Model,
    (object, fields): (ObjectId, &mut Vec<Field>),
    name: &str,
    tag: &str,
) -> Option<()> {
    let properties = &model[object].properties;
    let position = properties.iter().position(|it| it.name == name)?;
    let (ty, tag) = (&properties[position].ty, Literal::String(tag.to_owned()));
    if let Some(constant) = &properties[position].constant {
        return (*constant == tag).then_some(());
    }
    let field = Field {
        property: position,
        value: holding(model, ty, &tag)?,
    };
    fields.retain(|field| field.property != position);
    fields.insert(fields.partition_point(|it| it.property < position), field);
    Some(())
}

/// A tag as a value of `ty`.
fn holding(model: &Model, ty: &Type, tag: &Literal) -> Option<Expr> {
    let form = match (ty, tag) {
        (Type::String, _) => Form::Literal(tag.clone()),
        (Type::Any, Literal::String(text)) => Form::Untyped(text.as_str().into()),
        (Type::Enum(id), _) => {
            let position = model[*id].members.iter().position(|it| it.value == *tag);
            Form::Member(*id, position?)
        }
        (Type::Union(id), _) => (model[*id].variants.iter().enumerate()).find_map(|(at, it)| {
            Some(Form::Variant(
                *id,
                at,
                Box::new(holding(model, &it.ty, tag)?),
            ))
        })?,
        _ => return None,
    };
    let ty = ty.clone();
    Some(Expr { ty, form })
}
