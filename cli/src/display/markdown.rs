//! A preview as a comment for a pull request. All that comes from programs and providers is
//! inside code fences, where it can be neither a link, a mention nor HTML.

use anstream::adapter::strip_str;
use pentaform_runtime::report::Plan;

use super::{plan, printable};

/// With the warnings' share, under the 65,536 characters that GitHub takes in a comment.
const LONGEST_BLOCK: usize = 50_000;
const LONGEST_WARNINGS: usize = 10_000;

pub fn plan(stack: &str, plan: &Plan, warnings: &[String]) -> String {
    let headline = match plan.has_changes() {
        true => plan::totals(&plan.totals(), plan::Tense::Planned),
        false => "no changes".to_owned(),
    };
    let text = strip_str(&plan::render(plan, true)).to_string();
    page(
        stack,
        &headline,
        &fenced("diff", &text, LONGEST_BLOCK),
        warnings,
    )
}

pub fn failure(stack: &str, errors: &str, warnings: &[String]) -> String {
    let block = fenced("text", errors, LONGEST_BLOCK);
    page(stack, "the preview failed", &block, warnings)
}

fn page(stack: &str, headline: &str, block: &str, warnings: &[String]) -> String {
    // A preview may have failed because this is no stack's name.
    let stack = stack.replace(|c: char| c == '`' || c.is_control(), " ");
    let mut page = format!("### Stack `{stack}`: {headline}\n\n{block}");
    if !warnings.is_empty() {
        page += "\nWarnings:\n\n";
        page += &fenced("text", &warnings.join("\n"), LONGEST_WARNINGS);
    }
    page
}

fn fenced(language: &str, text: &str, longest: usize) -> String {
    let text = printable(text.trim_matches('\n'));
    let (mut body, mut left_out) = (String::new(), 0);
    for line in text.lines() {
        if left_out == 0 && body.len() + line.len() < longest {
            body.extend([line, "\n"]);
        } else {
            left_out += 1;
        }
    }
    let longest_run = body.split(|c| c != '`').map(str::len).max();
    let fence = "`".repeat(longest_run.unwrap_or(0).max(2) + 1);
    let mut block = format!("{fence}{language}\n{body}{fence}\n");
    if left_out > 0 {
        block += &format!("\nLines left out for length: {left_out}.\n");
    }
    block
}

#[cfg(test)]
mod tests {
    use super::{failure, fenced};

    #[test]
    fn a_wrong_stack_name_stays_in_its_code_span() {
        let page = failure("a` @all\n# b", "", &[]);
        assert!(page.starts_with("### Stack `a  @all # b`: the"), "{page}");
    }

    #[test]
    fn a_long_block_is_cut_at_a_line_and_still_closed() {
        let expected = "```text\none\ntwo\n```\n\nLines left out for length: 2.\n";
        assert_eq!(fenced("text", "one\ntwo\nthree\n4", 10), expected);
    }
}
