//! A line of an animation file does not do what it seems to.

use crate::authoring::check::subject::Subject;
use crate::format::air::{Interpolation, is_element};
use crate::format::number::{Number, leading};
use crate::format::problem::Problem;
use crate::format::text::{Line, after_prefix, fields, show};

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let Some(text) = subject.file("anim") else { return };
    for section in text.sections().iter().filter(|section| after_prefix(section.title.trim_ascii(), "begin").is_some())
    {
        let warning = |span, code, message: String| Problem::warning(text.locate(span), code, message);
        let last_element = section.lines.iter().rposition(is_element);
        let last_loop_start = section.lines.iter().rposition(|line| starts(line, "loopstart"));
        let mut above = None;
        if after_prefix(section.title, "begin action ").is_none() {
            problems.push(warning(
                section.span,
                "misread-animation",
                "this is ignored: it must start with `[Begin Action `".into(),
            ));
        } else if last_element.is_none() {
            problems.push(warning(
                section.span,
                "misread-animation",
                "this action has no elements, so it does not exist".into(),
            ));
        }
        for (index, line) in section.lines.iter().enumerate() {
            let is_before = |other: Option<usize>| other.is_some_and(|other| index < other);
            if let Some((code, message)) =
                refusal(line, section.lines.get(index + 1)).filter(|_| is_before(last_element))
            {
                problems.push(Problem::error(text.locate(line.span), code, message));
            }
            if is_element(line) && fields(line.text).count() == 5 && line.text.ends_with(b",") {
                problems.push(Problem::error(text.locate(line.span), "short-element", "an element needs a time"));
            }
            let misreading = if is_box(line) {
                above.and_then(|header| misread_box(line, header))
            } else if starts(line, "loopstart") {
                (is_before(last_loop_start) || !is_before(last_element))
                    .then(|| "this Loopstart is ignored: another one follows it, or no element does".into())
            } else {
                misread_element(line, is_before(last_element))
            };
            above = if is_box(line) { above } else { Some(line) };
            if let Some(message) = misreading {
                problems.push(warning(line.span, "misread-animation", message));
            } else if line.is_bracketed() {
                problems.push(line.stray(text));
            } else if !is_element(line) && !["clsn", "loopstart", "interpolate"].iter().any(|word| starts(line, word)) {
                problems.push(warning(
                    line.span,
                    "stray-line",
                    format!("`{}` means nothing in an action, so it is ignored", text.show(line.text)),
                ));
            }
        }
    }
}

/// Of a line that an element follows.
fn refusal(line: &Line, next: Option<&Line>) -> Option<(&'static str, &'static str)> {
    let after = |sign| line.text.splitn(2, move |&byte| byte == sign).nth(1);
    if let Some(what) = after_prefix(line.text, "interpolate") {
        let is_known =
            what.starts_with(b" ") && Interpolation::from_name(&show(what.trim_ascii()).to_uppercase()).is_some();
        return (!is_known).then_some(("unknown-keyword", "Interpolate takes one of Offset, Blend, Scale and Angle"));
    }
    let kind = after_prefix(line.text, "clsn")?.first();
    match (after(b'='), after(b':')) {
        (Some(corners), _) => {
            let numbers = fields(corners)
                .filter(|field| !field.is_empty())
                .take_while(|field| b"+-.0123456789".contains(&field[0]));
            (numbers.count() < 4).then_some(("syntax", "a box needs four numbers"))
        }
        (_, Some(_)) if !matches!(kind, Some(b'1' | b'2')) => {
            next.filter(|next| is_box(next)).map(|_| ("syntax", "boxes are Clsn1 or Clsn2"))
        }
        (_, Some(count)) => (i32::read(count) == 0).then_some(("box-count", "a header must promise at least one box")),
        _ => None,
    }
}

fn starts(line: &Line, word: &str) -> bool {
    after_prefix(line.text, word).is_some()
}

fn is_box(line: &Line) -> bool {
    starts(line, "clsn") && line.text.contains(&b'[')
}

fn misread_box(line: &Line, header: &Line) -> Option<String> {
    let kind = header.text.get(..5).filter(|_| starts(header, "clsn") && header.text.get(4) != line.text.get(4))?;
    Some(format!("this is a {} box, as its header says", show(kind)))
}

fn misread_element(line: &Line, is_followed: bool) -> Option<String> {
    let fields: Vec<_> = fields(line.text).take(7).map(<[u8]>::to_ascii_uppercase).collect();
    let [numbers @ .., time] = fields.get(..5).filter(|_| is_element(line))? else { return None };
    let optional = |index: usize| fields.get(index).map_or(&[][..], |field| field);
    let is_blend = matches!(optional(6), [] | b"A" | b"A1" | b"S" | [b'A', b'S', ..]);
    Some(match i32::read(time) {
        _ if numbers.iter().chain([time]).any(|field| leading(field).is_none()) => {
            "a field here is not a number, so it is read as 0".into()
        }
        ..0 if is_followed => "an element with a negative time is not the last".into(),
        ..-1 => "a time below -1 is not a duration".into(),
        _ if !optional(5).iter().all(|letter| b"HV".contains(letter)) => {
            format!("`{}` is not a flip: those are H and V", show(optional(5)))
        }
        _ if !is_blend => format!("`{}` is not a blend: those are A, A1, S and ASxDy", show(optional(6))),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_marked_whole() {
        let text = "
            [Begin Action 200]
            0,0, 0,0, 1
            0,0, 0,0, 1, A1
          ; ^^^^^^^^^^^^^^^ misread-animation
            Turning
          ; ^^^^^^^ stray-line
            Loopstart
          ; ^^^^^^^^^ misread-animation";
        Subject::assert_finds(check, text);
    }
}
