//! As much of Markdown as the manual uses.

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Heading { level: usize },
    Paragraph,
    Item,
    Row { columns: usize },
    Example,
}

/// A heading, a paragraph, an item of a list, a row of a table or a fenced block.
pub struct Part {
    pub kind: Kind,
    /// Where it starts, from 1.
    pub line: usize,
    pub text: String,
}

pub fn parts(page: &str) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    let mut is_fenced = false;
    let mut follows_prose = false;
    for (index, line) in page.lines().enumerate() {
        let kind = kind_of(line);
        let continues = is_fenced || (follows_prose && kind == Some(Kind::Paragraph));
        if continues {
            let text = &mut parts.last_mut().unwrap().text;
            text.push(if is_fenced { '\n' } else { ' ' });
            text.push_str(line);
        } else if let Some(kind) = kind {
            parts.push(Part { kind, line: index + 1, text: line.to_owned() });
        }
        is_fenced ^= kind == Some(Kind::Example);
        follows_prose = matches!(kind, Some(Kind::Paragraph | Kind::Item));
    }
    parts
}

fn kind_of(line: &str) -> Option<Kind> {
    let kind = match line.split_whitespace().next()? {
        start if start.starts_with("```") => Kind::Example,
        start if start.bytes().all(|byte| byte == b'#') => Kind::Heading { level: start.len() },
        start if start.starts_with('|') => {
            Kind::Row { columns: line.replace("\\|", "").matches('|').count() - 1 }
        }
        "-" => Kind::Item,
        _ => Kind::Paragraph,
    };
    Some(kind)
}

impl Part {
    /// What stands between backquotes.
    pub fn code(&self) -> impl Iterator<Item = &str> {
        self.text.split('`').skip(1).step_by(2)
    }

    /// What does not.
    pub fn prose(&self) -> impl Iterator<Item = &str> {
        self.text.split('`').step_by(2).filter(|_| self.kind != Kind::Example)
    }

    /// Where its links and images lead.
    pub fn links(&self) -> impl Iterator<Item = &str> {
        let rests = self.prose().flat_map(|prose| prose.split("](").skip(1));
        rests.filter_map(|rest| rest.split(')').next())
    }
}

/// The anchor that GitHub gives each heading of a page.
pub fn anchors(page: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    for part in parts(page) {
        if let Kind::Heading { level } = part.kind {
            let mut title = part.text[level..].trim().to_lowercase();
            title.retain(|character| character.is_alphanumeric() || " -_".contains(character));
            anchors.push(title.replace(' ', "-"));
        }
    }
    anchors
}
