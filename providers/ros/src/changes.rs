//! Creating and updating, and what a failure of each leaves behind.

use pentaform_runtime::provider::{Failure, Object, Outcome, Request, Ticket};

use crate::client::Fault;
use crate::stacks::{Stack, Stacks};
use crate::stored::{Health, Stored};
use crate::template::Template;
use crate::{Account, stack_name};

impl Account {
    pub(crate) fn create_stack(
        &self,
        request: &Request,
        ticket: &Ticket,
    ) -> Result<Object, Failure> {
        let template = self.template(request)?;
        let stacks = self.stacks(None, request.timeouts.create);
        let listed = match ticket.is_resumed {
            true => stacks.list()?,
            false => Vec::new(),
        };
        let earlier = (listed.into_iter()).find(|it| it.stack_name.ends_with(&ticket.text));
        let id = match &earlier {
            Some(stack) => stack.stack_id.clone(),
            None => stacks.create(&stack_name(&request.name, ticket), &template)?,
        };

        let made = || {
            let stack = sound(stacks.settled(&id).map_err(Fault::uncertain)?)?;
            // The inputs may have changed since the run that began it.
            match ticket.is_resumed && stacks.update(&id, &template)? {
                true => updated(stacks.settled(&id).map_err(Fault::uncertain)?),
                false => Ok(stack),
            }
        };
        match made() {
            Ok(stack) => Ok(self.object(request.resource, &stacks, &stack)),
            Err(fault) => {
                let stored = Stored {
                    stack_id: id.clone(),
                    region: stacks.region.to_owned(),
                    health: Health::Lost,
                    template: None,
                };
                let object = Box::new(stored.kept_in(Object {
                    id: Some(id),
                    ..Object::default()
                }));
                // A stack whose end we have not seen may still come out well.
                let outcome = match fault.is_uncertain {
                    true => Outcome::Unready(object),
                    false => Outcome::Partial(object),
                };
                Err(Failure::new(fault).with_outcome(outcome))
            }
        }
    }

    pub(crate) fn update_stack(
        &self,
        request: &Request,
        prior: &Object,
    ) -> Result<Object, Failure> {
        let (template, stored) = (self.template(request)?, Stored::of(prior)?);
        let stacks = self.stacks(Some(&stored), request.timeouts.update);
        match update(&stacks, &stored.stack_id, &template) {
            Ok(stack) => Ok(self.object(request.resource, &stacks, &stack)),
            Err(fault) if fault.is_uncertain => {
                let health = Health::Unsettled;
                let object = Stored {
                    health,
                    ..stored.clone()
                }
                .kept_in(prior.clone());
                Err(Failure::new(fault).with_outcome(Outcome::Partial(Box::new(object))))
            }
            Err(fault) => Err(fault.into()),
        }
    }
}

/// The fault is uncertain unless the stack is known to be as it was.
fn update(stacks: &Stacks, id: &str, template: &Template) -> Result<Stack, Fault> {
    let has_begun = stacks.update(id, template)?;
    let stack = stacks.settled(id).map_err(Fault::uncertain)?;
    let is_rolled_back = (stack.as_ref()).is_some_and(|it| it.status == "ROLLBACK_COMPLETE");
    match (has_begun, is_rolled_back) {
        (true, true) => updated(stack),
        _ => sound(stack).map_err(Fault::uncertain),
    }
}

pub(crate) fn sound(stack: Option<Stack>) -> Result<Stack, Fault> {
    match stack {
        Some(stack) if Health::of(&stack.status) == Health::Sound => Ok(stack),
        Some(stack) => Err(stack.to_string().into()),
        None => Err("its stack was deleted meanwhile".to_owned().into()),
    }
}

/// A stack that was rolled back is sound, but has not been updated.
fn updated(stack: Option<Stack>) -> Result<Stack, Fault> {
    match sound(stack)? {
        stack if stack.status == "ROLLBACK_COMPLETE" => Err(stack.to_string().into()),
        stack => Ok(stack),
    }
}
