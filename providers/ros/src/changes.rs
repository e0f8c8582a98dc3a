//! Creating and updating, and what a failure of each leaves behind.

use pentaform_runtime::provider::{Failure, Object, Outcome, Request, Ticket};
use pentaform_schema::Owner;

use crate::client::Fault;
use crate::stacks::{Stack, Stacks};
use crate::stored::{Health, Stored};
use crate::template::Template;
use crate::{Account, defaults, edge, stack_name};

impl Account {
    pub(crate) fn create_stack(
        &self,
        request: &Request,
        ticket: &Ticket,
    ) -> Result<Object, Failure> {
        let template = self.template(request.resource, &request.inputs)?;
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

        let stack = stacks
            .settled(&id)
            .map_err(Fault::uncertain)
            .and_then(sound);
        let stack = stack.map_err(|fault| {
            let stored = Stored {
                stack_id: id.clone(),
                region: stacks.region.to_owned(),
                // The inputs may have changed since the run that began it.
                health: match ticket.is_resumed {
                    true => Health::Unsettled,
                    false => Health::Lost,
                },
                template: None,
            };
            let object = Box::new(stored.kept_in(Object {
                id: Some(id.clone()),
                ..Object::default()
            }));
            // A stack whose end we have not seen may still come out well.
            let outcome = match fault.is_uncertain {
                true => Outcome::Unready(object),
                false => Outcome::Partial(object),
            };
            Failure::new(fault).with_outcome(outcome)
        })?;
        let made = self.object(request.resource, &stacks, &stack);
        if !ticket.is_resumed {
            return Ok(made);
        }
        // The stack is sound, whatever becomes of bringing it to today's inputs.
        let unready = Box::new(Stored::of(&made)?.unsettled(&made));
        (self.update_stack(request, &made)).map_err(|it| it.with_outcome(Outcome::Unready(unready)))
    }

    pub(crate) fn update_stack(
        &self,
        request: &Request,
        prior: &Object,
    ) -> Result<Object, Failure> {
        let (resource, stored) = (request.resource, Stored::of(prior)?);
        let timeout = match request.prior {
            Some(_) => request.timeouts.update,
            None => request.timeouts.create,
        };
        let stacks = self.stacks(Some(&stored), timeout);
        let mut inputs = request.inputs.clone();
        if let Some(held) = self.held(resource, &stacks, &stored.stack_id)? {
            let owner = Owner::Inputs(resource);
            let held = edge::from_template(&self.model, owner, &held);
            defaults::respell(&self.model, owner, &held, &prior.outputs, &mut inputs);
        }
        match update(
            &stacks,
            &stored.stack_id,
            &self.template(resource, &inputs)?,
        ) {
            Ok(stack) => Ok(self.object(resource, &stacks, &stack)),
            Err(fault) if fault.is_uncertain => {
                let object = Box::new(stored.unsettled(prior));
                Err(Failure::new(fault).with_outcome(Outcome::Partial(object)))
            }
            Err(fault) => Err(fault.into()),
        }
    }
}

/// The fault is uncertain unless the stack is known to be as it was.
fn update(stacks: &Stacks, id: &str, template: &Template) -> Result<Stack, Fault> {
    let has_begun = stacks.update(id, template)?;
    let stack = stacks.settled(id).map_err(Fault::uncertain)?;
    match sound(stack).map_err(Fault::uncertain)? {
        // It is sound, but has not been updated.
        stack if has_begun && stack.status == "ROLLBACK_COMPLETE" => Err(stack.to_string().into()),
        stack => Ok(stack),
    }
}

pub(crate) fn sound(stack: Option<Stack>) -> Result<Stack, Fault> {
    match stack {
        Some(stack) if Health::of(&stack.status) == Health::Sound => Ok(stack),
        Some(stack) => Err(stack.to_string().into()),
        None => Err("its stack was deleted meanwhile".to_owned().into()),
    }
}
