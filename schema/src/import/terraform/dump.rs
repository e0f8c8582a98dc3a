//! Reads the output of `tofu providers schema -json`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Block, Content, Error, Field, Nesting, ProviderSchema, Type, without_host};

/// The providers that `json` describes, by `NAMESPACE/TYPE`.
pub fn read_dump(json: &[u8]) -> Result<BTreeMap<String, ProviderSchema>, Error> {
    if json.starts_with(b"\xff\xfe") || json.starts_with(b"\xfe\xff") {
        return Err(Error::Dump("it is UTF-16; save it as UTF-8".to_owned()));
    }
    let json = json.strip_prefix(b"\xef\xbb\xbf").unwrap_or(json);
    let dump: Dump = serde_json::from_slice(json).map_err(|it| Error::Dump(it.to_string()))?;
    let version = dump.format_version;
    if !matches!(version.split('.').next(), Some("0" | "1")) {
        return Err(Error::Dump(format!("format {version} is newer than 1.x")));
    }
    let providers = dump.provider_schemas.into_iter();
    providers
        .map(|(address, provider)| Ok((without_host(&address).to_owned(), provider.convert()?)))
        .collect()
}

#[derive(Deserialize)]
struct Dump {
    format_version: String,
    #[serde(default)]
    provider_schemas: BTreeMap<String, DumpedProvider>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct DumpedProvider {
    provider: DumpedSchema,
    resource_schemas: BTreeMap<String, DumpedSchema>,
    data_source_schemas: BTreeMap<String, DumpedSchema>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct DumpedSchema {
    block: DumpedBlock,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct DumpedBlock {
    attributes: BTreeMap<String, DumpedAttribute>,
    block_types: BTreeMap<String, DumpedNested>,
    description: String,
    deprecated: bool,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct DumpedAttribute {
    r#type: Option<Type>,
    nested_type: Option<DumpedNested>,
    required: bool,
    optional: bool,
    computed: bool,
    sensitive: bool,
    write_only: bool,
    description: String,
    deprecated: bool,
}

/// Nested blocks have `block`, and nested attributes have `attributes`.
#[derive(Deserialize)]
struct DumpedNested {
    nesting_mode: Nesting,
    #[serde(default)]
    block: DumpedBlock,
    #[serde(default)]
    attributes: BTreeMap<String, DumpedAttribute>,
    #[serde(default)]
    min_items: usize,
    #[serde(default)]
    max_items: usize,
}

impl DumpedProvider {
    fn convert(self) -> Result<ProviderSchema, Error> {
        let blocks = |schemas: BTreeMap<String, DumpedSchema>| {
            let schemas = schemas.into_iter();
            schemas
                .map(|(name, schema)| Ok((name, schema.block.convert()?)))
                .collect::<Result<_, Error>>()
        };
        Ok(ProviderSchema {
            config: self.provider.block.convert()?,
            resources: blocks(self.resource_schemas)?,
            data_sources: blocks(self.data_source_schemas)?,
        })
    }
}

impl DumpedBlock {
    fn convert(self) -> Result<Block, Error> {
        let mut fields = BTreeMap::new();
        for (name, attribute) in self.attributes {
            let field = attribute.convert(&name)?;
            fields.insert(name, field);
        }
        for (name, it) in self.block_types {
            let block = it.block.convert()?;
            let field = Field::blocks(it.nesting_mode, block, it.min_items, it.max_items);
            fields.insert(name, field);
        }
        Ok(Block {
            fields,
            description: self.description,
            deprecated: self.deprecated,
        })
    }
}

impl DumpedAttribute {
    fn convert(self, name: &str) -> Result<Field, Error> {
        let content = match (self.nested_type, self.r#type) {
            (Some(nested), _) => {
                let block = DumpedBlock {
                    attributes: nested.attributes,
                    ..DumpedBlock::default()
                };
                Content::Attributes(nested.nesting_mode, block.convert()?)
            }
            (None, Some(ty)) => Content::Value(ty),
            (None, None) => return Err(Error::Dump(format!("attribute `{name}` has no type"))),
        };
        Ok(Field {
            content,
            required: self.required,
            optional: self.optional,
            computed: self.computed,
            sensitive: self.sensitive,
            write_only: self.write_only,
            description: self.description,
            deprecated: self.deprecated,
        })
    }
}
