//! Each study's result as a [`Report`].

use std::io::Write;

use super::output::Output;
use super::{balance, card, log, rows, text};
use crate::model::{Block, Colours, Rows, Sampling};
use crate::report::Report;
use crate::study::{Advice, Balanced, FoundCard, Ranking, Replayed, Reviewed, Solved, Summary, Swept};
use crate::{Notice, Result, RowSink, Watcher};

/// The forms of a result that keeps its own `notices` and can be drawn, from a function for each.
macro_rules! forms {
    ($blocks:path, $rows:path) => {
        fn blocks(&self) -> Vec<Block> {
            $blocks(self)
        }

        fn rows(&self) -> Rows {
            $rows(self)
        }

        fn notices(&self) -> &[Notice] {
            &self.notices
        }

        #[cfg(feature = "plot")]
        fn picture(&self) -> Option<&dyn super::Picture> {
            Some(self)
        }
    };
}

impl Report for Summary {
    forms!(text::summary, rows::summary);

    fn verdict(&self) -> String {
        text::summary_verdict(self)
    }

    fn sampling(&self) -> Option<Sampling> {
        self.sampling
    }

    fn file_name(&self) -> Option<String> {
        Some(self.file_name_with(self.sampling))
    }
}

impl Report for Ranking {
    forms!(text::ranking, rows::ranking);

    fn verdict(&self) -> String {
        // Scripts read this, and find its strategies among the rows by their whole labels.
        let mut labelled = self.clone();
        labelled.rows.iter_mut().for_each(|row| row.entry.name = row.entry.label.clone());
        text::verdict(&labelled).join(" ")
    }

    fn write_table(&self, table: Output, out: &mut dyn RowSink, _watcher: &dyn Watcher) -> Result<()> {
        if table == Output::Standings { rows::standings(self).write(out) } else { Err(table.missing()) }
    }

    fn sampling(&self) -> Option<Sampling> {
        self.sampling
    }

    fn file_name(&self) -> Option<String> {
        Some(self.file_name_with(self.sampling))
    }
}

impl Report for Reviewed {
    forms!(text::reviewed, rows::reviewed);

    fn verdict(&self) -> String {
        text::review_verdict(self)
    }
}

impl Report for Swept {
    forms!(text::swept, rows::swept);

    fn verdict(&self) -> String {
        text::sweep_verdict(self).join(" ")
    }
}

impl Report for Balanced {
    forms!(text::balanced, rows::balanced);

    fn verdict(&self) -> String {
        balance::reading(self).join(" ")
    }
}

impl Report for FoundCard {
    forms!(text::card, rows::card);

    fn verdict(&self) -> String {
        card::worth(self).join(" ")
    }

    fn script(&self) -> Option<String> {
        Some(card::script(self))
    }
}

impl Report for Solved {
    fn blocks(&self) -> Vec<Block> {
        text::solved(self)
    }

    fn rows(&self) -> Rows {
        self.whole(&()).unwrap_or(&self.summary).rows()
    }

    fn notices(&self) -> &[Notice] {
        &self.summary.notices
    }

    #[cfg(feature = "plot")]
    fn picture(&self) -> Option<&dyn super::Picture> {
        Some(self)
    }

    fn verdict(&self) -> String {
        self.summary.verdict()
    }

    fn write_table(&self, table: Output, out: &mut dyn RowSink, watcher: &dyn Watcher) -> Result<()> {
        match table {
            Output::Policy => self.write_policy(out, watcher),
            Output::Values => self.write_values(out, watcher),
            Output::Lengths => self.write_lengths(out, watcher),
            _ => Err(table.missing()),
        }
    }

    fn is_complete(&self) -> bool {
        self.summary.exact.is_ok()
    }

    fn complete(&self, watcher: &dyn Watcher) -> Result<()> {
        self.whole(watcher).map(drop)
    }
}

impl Report for Advice {
    fn blocks(&self) -> Vec<Block> {
        text::advice(self)
    }

    fn rows(&self) -> Rows {
        rows::advice(self)
    }

    fn notices(&self) -> &[Notice] {
        &self.notices
    }

    fn verdict(&self) -> String {
        self.choices.first().map_or(self.dead_end.clone(), |best| format!("The best choice is {}.", best.label))
    }
}

impl Report for Replayed {
    fn blocks(&self) -> Vec<Block> {
        self.text().lines().map(Block::paragraph).collect()
    }

    fn write_text(&self, out: &mut dyn Write, colours: Colours) -> Result<()> {
        text::write_story(self, out, colours)
    }

    fn rows(&self) -> Rows {
        let mut rows = Rows::new(log::columns(&self.end));
        rows.push(log::row(self.number, &self.end));
        rows
    }

    fn notices(&self) -> &[Notice] {
        &self.notices
    }

    fn verdict(&self) -> String {
        self.text().lines().last().unwrap_or_default().into()
    }
}
