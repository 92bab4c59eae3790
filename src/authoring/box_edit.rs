//! Moves one collision box in an animation file, and changes nothing but its four numbers.

use crate::content::output;
use crate::content::place::Place;
use crate::format::air::{CollisionBox, Element, box_corners};
use crate::format::encoding::{ascii_compatible, saved_like};
use crate::format::number::Number;
use crate::format::problem::LoadError;
use crate::format::text::{Line, MAX_TEXT, Text, after_prefix, fields};

/// The line of an element's box. `kind` is 0 for attack boxes and 1 for hurt boxes.
fn line_of<'a>(text: &'a Text, element: &Element, kind: usize, index: usize) -> Option<Line<'a>> {
    let (sections, wanted) = (text.sections(), super::figure::boxes(element)[kind]);
    let section = sections.iter().rfind(|section| section.span.line < element.span.line)?;
    let above = &section.lines[..section.lines.partition_point(|line| line.span.line < element.span.line)];
    // Each run is a line that is no box and the boxes under it. The nearest list that reads the same is the element's.
    let is_its = |run: &&[Line]| {
        let is_of_kind = after_prefix(run[0].text, "clsn").is_some_and(|rest| rest.starts_with(b"1") == (kind == 0));
        is_of_kind
            && run[1..]
                .iter()
                .filter_map(|line| box_corners(line.text))
                .map(CollisionBox::read)
                .eq(wanted.iter().copied())
    };
    above.chunk_by(|_, next| box_corners(next.text).is_some()).rfind(is_its)?.get(1 + index).copied()
}

/// `text` is the file as it was loaded, and nothing is written if it has changed since. Gives the line's number.
pub fn save(
    file: &Place,
    text: &Text,
    element: &Element,
    [kind, index]: [usize; 2],
    moved: CollisionBox,
) -> Result<u32, LoadError> {
    let refusal = |why| LoadError::in_file(file, why);
    let path = file
        .disk_path()
        .filter(|path| !Place::on_disk(path).is_archive())
        .ok_or_else(|| refusal("is bundled or in an archive, so it cannot be edited"))?;
    let original = file.read_within(MAX_TEXT)?;
    if *ascii_compatible(&original) != *text.bytes() || saved_like(&original, text.bytes()) != *original {
        return Err(refusal("has changed since it was read, so the box was not saved"));
    }
    let line = line_of(text, element, kind, index).ok_or_else(|| refusal("has no line for this box"))?;
    let numbers: Vec<_> =
        fields(box_corners(line.text).unwrap_or_default()).take(4).filter(|field| !field.is_empty()).collect();
    let [x1, y1, x2, y2] = numbers[..] else { return Err(refusal("does not give this box four numbers")) };
    // The corners stay in the order in which they are written.
    let ordered = |[first, second]: [&[u8]; 2], [low, high]: [f32; 2]| {
        if i32::read(first) <= i32::read(second) { [low, high] } else { [high, low] }
    };
    let ([left, right], [top, bottom]) =
        (ordered([x1, x2], [moved.left, moved.right]), ordered([y1, y2], [moved.top, moved.bottom]));
    let mut bytes = text.bytes().to_vec();
    for (field, value) in numbers
        .into_iter()
        .zip([left, top, right, bottom])
        .rev()
        .filter(|(field, value)| i32::read(field) != *value as i32)
    {
        bytes.splice(text.range(line.span.piece(line.text, field)), (value as i32).to_string().into_bytes());
    }
    output::replace(path, &saved_like(&original, &bytes)).map(|()| line.span.line)
}
