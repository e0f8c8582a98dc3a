//! A plugin's schemas as it sent them. Each type is decoded when it is asked for.

use std::collections::BTreeMap;

use pentaform_schema::import::terraform::{
    Block, Content, Field, Nesting, PROVIDER_CONFIG, ProviderSchema, Type,
};
use prost::Message;

use super::{Plugin, proto};
use crate::Error;

#[derive(Message)]
pub struct Schemas {
    #[prost(uint32, tag = 1)]
    protocol: u32,
    #[prost(message, required, tag = 2)]
    pub reply: proto::SchemaReply,
    #[prost(message, required, tag = 3)]
    identities: proto::IdentitiesReply,
}

/// A resource, a data source or the provider's configuration.
pub struct TypeSchema {
    pub name: String,
    pub version: i64,
    pub block: Block,
    pub ty: Type,
    /// The version and type of a resource's identity.
    pub identity: Option<(i64, Type)>,
    /// The attributes that an identity must have to be imported.
    pub needed_for_import: Vec<String>,
}

impl Schemas {
    pub fn fetch(plugin: &Plugin) -> Result<Schemas, Error> {
        let reply = plugin.call(proto::GetSchema {})?;
        let identities = plugin.call_if_known(proto::GetIdentities {})?;
        let mut diagnostics = reply.diagnostics.iter().chain(&identities.diagnostics);
        if let Some(error) = diagnostics.find(|it| it.is_error()) {
            return Err(malformed(error.text()));
        }
        Ok(Schemas {
            protocol: plugin.protocol,
            reply,
            identities,
        })
    }

    pub fn config(&self) -> Result<TypeSchema, Error> {
        self.schema(PROVIDER_CONFIG, &self.reply.provider)
    }

    pub fn data_source(&self, name: &str) -> Result<TypeSchema, Error> {
        self.named(name, &self.reply.data_sources)
    }

    pub fn resource(&self, name: &str) -> Result<TypeSchema, Error> {
        let mut schema = self.named(name, &self.reply.resources)?;
        if let Some(identity) = self.identities.schemas.get(name) {
            let field = |it: &proto::IdentityAttribute| Ok((it.name.clone(), ty(&it.type_json)?));
            let fields: Result<_, Error> = identity.attributes.iter().map(field).collect();
            schema.identity = Some((identity.version, Type::Object(fields?)));
            let needed = identity
                .attributes
                .iter()
                .filter(|it| it.required_for_import);
            schema.needed_for_import = needed.map(|it| it.name.clone()).collect();
        }
        Ok(schema)
    }

    pub fn decode_all(&self) -> Result<ProviderSchema, Error> {
        let blocks = |encoded: &BTreeMap<String, Vec<u8>>| {
            let block = |bytes| self.block(decode::<proto::Schema>(bytes)?.block);
            let types = encoded.iter();
            types
                .map(|(name, bytes)| Ok((name.clone(), block(bytes)?)))
                .collect::<Result<_, Error>>()
        };
        Ok(ProviderSchema {
            config: self.config()?.block,
            resources: blocks(&self.reply.resources)?,
            data_sources: blocks(&self.reply.data_sources)?,
        })
    }

    fn named(&self, name: &str, all: &BTreeMap<String, Vec<u8>>) -> Result<TypeSchema, Error> {
        let missing = || Error::Plugin(format!("this version of the provider has no `{name}`"));
        self.schema(name, all.get(name).ok_or_else(missing)?)
    }

    fn schema(&self, name: &str, bytes: &[u8]) -> Result<TypeSchema, Error> {
        let schema: proto::Schema = decode(bytes)?;
        let block = self.block(schema.block)?;
        Ok(TypeSchema {
            name: name.to_owned(),
            version: schema.version,
            ty: block.ty(),
            block,
            identity: None,
            needed_for_import: Vec::new(),
        })
    }

    fn block(&self, block: proto::Block) -> Result<Block, Error> {
        let mut fields = BTreeMap::new();
        for bytes in &block.attributes {
            fields.extend([self.attribute(bytes)?]);
        }
        for it in block.blocks {
            let (min, max) = (it.min_items as usize, it.max_items as usize);
            let field = Field::blocks(nesting(it.nesting)?, self.block(it.block)?, min, max);
            fields.insert(it.name, field);
        }
        Ok(Block {
            fields,
            description: block.description,
            deprecated: block.deprecated,
        })
    }

    fn attribute(&self, bytes: &[u8]) -> Result<(String, Field), Error> {
        let common: proto::Attribute = decode(bytes)?;
        let proto::Attribute6 { nested, write_only } = match self.protocol {
            5 => proto::Attribute6 {
                nested: None,
                write_only: decode::<proto::Attribute5>(bytes)?.write_only,
            },
            _ => decode(bytes)?,
        };
        let content = match nested {
            None => Content::Value(ty(&common.type_json)?),
            Some(nested) => {
                let block = proto::Block {
                    attributes: nested.attributes,
                    ..proto::Block::default()
                };
                Content::Attributes(nesting(nested.nesting)?, self.block(block)?)
            }
        };
        let field = Field {
            content,
            required: common.required,
            optional: common.optional,
            computed: common.computed,
            sensitive: common.sensitive,
            write_only,
            description: common.description,
            deprecated: common.deprecated,
        };
        Ok((common.name, field))
    }
}

fn decode<M: Message + Default>(bytes: &[u8]) -> Result<M, Error> {
    M::decode(bytes).map_err(malformed)
}

fn ty(json: &[u8]) -> Result<Type, Error> {
    serde_json::from_slice(json).map_err(malformed)
}

fn nesting(number: i32) -> Result<Nesting, Error> {
    match number {
        1 => Ok(Nesting::Single),
        2 => Ok(Nesting::List),
        3 => Ok(Nesting::Set),
        4 => Ok(Nesting::Map),
        5 => Ok(Nesting::Group),
        _ => Err(malformed(format!("{number} is not a kind of nesting"))),
    }
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::Plugin(format!("cannot read the provider's schema: {cause}"))
}
