//! The operations on the stacks of one region.

use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value as Json;

use crate::client::{Client, Fault, unique};
use crate::patience::Patience;
use crate::sign::Pairs;
use crate::template::Template;

const PAGE_SIZE: usize = 50;

pub struct Stacks<'a> {
    pub client: &'a Client,
    pub region: &'a str,
    pub patience: Patience<'a>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Stack {
    pub stack_id: String,
    pub stack_name: String,
    pub status: String,
    status_reason: Option<String>,
    rollback_failed_root_reason: Option<String>,
    operation_info: Option<OperationInfo>,
    outputs: Option<Vec<Output>>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct OperationInfo {
    code: Option<String>,
    message: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Output {
    output_key: String,
    #[serde(default)]
    output_value: Json,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Created {
    stack_id: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Page {
    stacks: Option<Vec<Stack>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Body {
    template_body: String,
}

impl Stack {
    pub fn output(&self, key: &str) -> Option<&Json> {
        let output = self
            .outputs
            .iter()
            .flatten()
            .find(|it| it.output_key == key);
        output.map(|it| &it.output_value).filter(|it| !it.is_null())
    }

    fn is_busy(&self) -> bool {
        self.status.ends_with("_IN_PROGRESS")
    }

    fn is_deleted(&self) -> bool {
        self.status == "DELETE_COMPLETE"
    }
}

/// Its status, with every reason that ROS gives for it.
impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = format!("the stack {} is {}", self.stack_name, self.status);
        let operation = self.operation_info.iter();
        let operation = operation.flat_map(|it| [&it.code, &it.message]);
        let own = [&self.status_reason, &self.rollback_failed_root_reason];
        for reason in own.into_iter().chain(operation).flatten() {
            if !text.contains(reason) {
                text += &format!(": {reason}");
            }
        }
        f.write_str(&text)
    }
}

impl Stacks<'_> {
    /// Starts to create it, and gives its id. The name is one that only this stack can have.
    pub fn create(&self, name: &str, template: &Template) -> Result<String, Fault> {
        let mut parameters = self.with_template(template);
        parameters.insert("StackName".to_owned(), name.to_owned());
        match self.client.call("CreateStack", parameters, self.patience) {
            Ok(Created { stack_id }) => Ok(stack_id),
            // An earlier attempt got through after all.
            Err(fault) if fault.code == "StackExists" => {
                let listed = self.list().unwrap_or_default();
                let found = listed.into_iter().find(|it| it.stack_name == name);
                found.map(|it| it.stack_id).ok_or(fault.uncertain())
            }
            Err(fault) => Err(fault),
        }
    }

    /// Starts to update it. False if it has this template already.
    pub fn update(&self, id: &str, template: &Template) -> Result<bool, Fault> {
        let mut parameters = self.with_template(template);
        parameters.insert("StackId".to_owned(), id.to_owned());
        match self.client.call("UpdateStack", parameters, self.patience) {
            Ok(IgnoredAny) => Ok(true),
            Err(Fault { code, message, .. })
                if code == "NotSupported"
                    && message.starts_with("Update the completely same stack") =>
            {
                Ok(false)
            }
            Err(fault) => Err(fault),
        }
    }

    /// Returns once it is gone.
    pub fn delete(&self, id: &str) -> Result<(), Fault> {
        self.of_stack::<IgnoredAny>("DeleteStack", id, &[])?;
        match self.wait(id).map_err(Fault::uncertain)? {
            Some(stack) => Err(Fault::from(stack.to_string()).uncertain()),
            None => Ok(()),
        }
    }

    /// The stack with its outputs, once nothing is in progress. `None` if it is gone.
    pub fn settled(&self, id: &str) -> Result<Option<Stack>, Fault> {
        match self.wait(id)? {
            Some(_) => self.get(id, "Enabled"),
            None => Ok(None),
        }
    }

    /// `None` if the stack is gone, or its template is no JSON and so is not ours.
    pub fn template(&self, id: &str) -> Result<Option<Json>, Fault> {
        let body: Option<Body> = self.of_stack("GetTemplate", id, &[])?;
        Ok(body.and_then(|it| serde_json::from_str(&it.template_body).ok()))
    }

    /// All of them, without their outputs.
    pub fn list(&self) -> Result<Vec<Stack>, Fault> {
        let mut stacks = Vec::new();
        for number in 1.. {
            let (number, size) = (number.to_string(), PAGE_SIZE.to_string());
            let parameters = self.with(&[("PageNumber", &number), ("PageSize", &size)]);
            let page: Page = self.client.call("ListStacks", parameters, self.patience)?;
            let page = page.stacks.unwrap_or_default();
            let is_last = page.len() < PAGE_SIZE;
            stacks.extend(page.into_iter().filter(|it| !it.is_deleted()));
            if is_last {
                break;
            }
        }
        Ok(stacks)
    }

    /// `outputs` is `Enabled` or `Disabled`; working them out is slow.
    pub fn get(&self, id: &str, outputs: &str) -> Result<Option<Stack>, Fault> {
        let stack: Option<Stack> = self.of_stack("GetStack", id, &[("OutputOption", outputs)])?;
        Ok(stack.filter(|it| !it.is_deleted()))
    }

    fn wait(&self, id: &str) -> Result<Option<Stack>, Fault> {
        let mut round = 0;
        loop {
            match self.get(id, "Disabled")? {
                Some(stack) if stack.is_busy() => (self.patience.pause(round))
                    .map_err(|reason| Fault::from(format!("{reason}; {stack}")))?,
                other => return Ok(other),
            }
            round += 1;
        }
    }

    /// `None` if there is no such stack.
    fn of_stack<T: DeserializeOwned>(
        &self,
        action: &str,
        id: &str,
        more: &[(&str, &str)],
    ) -> Result<Option<T>, Fault> {
        let parameters = self.with(&[&[("StackId", id)], more].concat());
        match self.client.call(action, parameters, self.patience) {
            Err(fault) if fault.code == "StackNotFound" => Ok(None),
            other => other.map(Some),
        }
    }

    fn with(&self, parameters: &[(&str, &str)]) -> Pairs {
        let all = parameters
            .iter()
            .copied()
            .chain([("RegionId", self.region)]);
        (all.map(|(name, value)| (name.to_owned(), value.to_owned()))).collect()
    }

    fn with_template(&self, template: &Template) -> Pairs {
        let mut all = self.with(&[("TemplateBody", &template.body), ("ClientToken", &unique())]);
        for ((key, value), number) in template.secrets.iter().zip(1..) {
            all.insert(format!("Parameters.{number}.ParameterKey"), key.clone());
            all.insert(format!("Parameters.{number}.ParameterValue"), value.clone());
        }
        if let Some(timeout) = self.patience.timeout {
            let minutes = timeout.as_secs().div_ceil(60).clamp(10, 1440);
            all.insert("TimeoutInMinutes".to_owned(), minutes.to_string());
        }
        all
    }
}
