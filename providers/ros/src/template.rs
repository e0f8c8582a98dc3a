//! The template of a stack that holds one resource.

use pentaform_runtime::provider::Failure;
use pentaform_runtime::{Properties, Value};
use pentaform_schema::Property;
use serde_json::{Map, Value as Json, json};

const LOGICAL_ID: &str = "Resource";
/// The output that holds the physical id.
pub const ID_OUTPUT: &str = "Id";
const MAX_BYTES: usize = 524_288;
const MAX_PARAMETERS: usize = 200;

pub struct Template {
    pub body: String,
    /// The values of its `NoEcho` parameters, by name.
    pub secrets: Vec<(String, String)>,
}

/// The output that holds an attribute.
pub fn output_key(attribute: &Property) -> String {
    let name = attribute.wire_name();
    format!(
        "Attribute{}",
        name.replace(|c: char| !c.is_ascii_alphanumeric(), "")
    )
}

impl Template {
    /// `properties` have ROS's names.
    pub fn new(
        wire_type: &str,
        properties: &Properties,
        attributes: &[Property],
    ) -> Result<Template, Failure> {
        let mut parameters = Parameters::default();
        let properties = parameters.fields(properties);
        let mut outputs = json!({ID_OUTPUT: {"Value": {"Ref": LOGICAL_ID}}});
        for attribute in attributes {
            let value = json!({"Fn::GetAtt": [LOGICAL_ID, attribute.wire_name()]});
            outputs[output_key(attribute)] = json!({"Value": value});
        }
        let template = json!({
            "ROSTemplateFormatVersion": "2015-09-01",
            "Description": "Managed by Pentaform.",
            "Parameters": parameters.declared,
            "Resources": {LOGICAL_ID: {"Type": wire_type, "Properties": properties}},
            "Outputs": outputs,
        });
        let (body, secrets) = (template.to_string(), parameters.secrets);
        let bytes = body.len() + secrets.iter().map(|(_, text)| text.len()).sum::<usize>();
        for (count, most, what) in [
            (bytes, MAX_BYTES, "bytes, with its secrets"),
            (
                parameters.declared.len(),
                MAX_PARAMETERS,
                "parameters, one for each secret",
            ),
        ] {
            if count > most {
                let message =
                    format!("its template has {count} {what}, and ROS takes at most {most}");
                return Err(Failure::new(message));
            }
        }
        Ok(Template { body, secrets })
    }
}

#[derive(Default)]
struct Parameters {
    declared: Map<String, Json>,
    secrets: Vec<(String, String)>,
}

impl Parameters {
    fn fields(&mut self, fields: &Properties) -> Json {
        Json::from_iter((fields.iter()).map(|(key, value)| (key, self.embed(value))))
    }

    /// A secret, and data that ROS would take for a function, stand in a parameter.
    fn embed(&mut self, value: &Value) -> Json {
        let is_function = |key: &String| key == "Ref" || key.starts_with("Fn::");
        match value {
            Value::Secret(_) => self.refer_to(value),
            Value::Object(fields) if fields.keys().any(is_function) => self.refer_to(value),
            Value::Object(fields) => self.fields(fields),
            Value::List(items) => items.iter().map(|it| self.embed(it)).collect(),
            scalar => scalar.to_json(),
        }
    }

    fn refer_to(&mut self, value: &Value) -> Json {
        let name = format!("Value{}", self.declared.len() + 1);
        let plain = value.revealed().to_json();
        let kind = match plain {
            Json::String(_) => "String",
            Json::Number(_) => "Number",
            Json::Bool(_) => "Boolean",
            _ => "Json",
        };
        let declaration = if value.has_secret() {
            let text = value.as_str().map_or(plain.to_string(), str::to_owned);
            self.secrets.push((name.clone(), text));
            json!({"Type": kind, "NoEcho": true})
        } else {
            json!({"Type": kind, "Default": plain})
        };
        self.declared.insert(name.clone(), declaration);
        json!({"Ref": name})
    }
}

/// The properties in a template of ours, by ROS's names; each secret is unknown.
/// `None` if the template holds anything but one resource of this type.
pub fn properties_in(template: &Json, wire_type: &str) -> Option<Properties> {
    let resources = template["Resources"].as_object()?;
    let resource = resources.get(LOGICAL_ID).filter(|_| resources.len() == 1)?;
    let properties = resource["Properties"].as_object().into_iter().flatten();
    let read =
        |(name, value): (&String, _)| (name.clone(), resolved(value, &template["Parameters"]));
    (resource["Type"] == wire_type).then(|| properties.map(read).collect())
}

fn resolved(value: &Json, parameters: &Json) -> Value {
    match value {
        Json::Object(fields) => match fields.get("Ref").and_then(Json::as_str) {
            Some(name) => {
                (parameters[name].get("Default").cloned()).map_or(Value::Unknown, Value::from)
            }
            None => {
                let field = |(key, it): (&String, _)| (key.clone(), resolved(it, parameters));
                Value::Object(fields.iter().map(field).collect())
            }
        },
        Json::Array(items) => {
            Value::List(items.iter().map(|it| resolved(it, parameters)).collect())
        }
        scalar => scalar.clone().into(),
    }
}
