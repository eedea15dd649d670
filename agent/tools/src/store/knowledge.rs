//! The knowledge base: documents in fragments, ranked by BM25.

use std::path::Path;

use anyhow::{Result, ensure};
use rusqlite::{OptionalExtension, Row, params};
use serde::Serialize;

use super::Store;
use super::article::{Article, TICKET};
use crate::markdown::{self, Piece};
use crate::provider::hex_digest;

/// The room for one document among the fragments' rowids.
const POSITIONS: i64 = 65_536;
const MAX_WORDS: usize = 32;
/// A question's own words, which would match everything.
const FILLER: &str = "a an and are as at be by can do does for from how i in is it my of on or our should that the this to we what \
    when where which why with";

const COLUMNS: &str =
    "d.hash, f.rowid % 65536, d.title, f.heading, d.source, d.category, d.doc_type, d.ticket_id, f.content";

#[derive(Serialize)]
pub struct Fragment {
    pub document_hash: String,
    chunk_index: u32,
    pub title: String,
    heading: String,
    pub source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    category: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ticket_id: Option<String>,
    pub content: String,
}

#[derive(Serialize)]
pub struct Listed {
    pub document_hash: String,
    pub title: String,
    pub source: String,
    doc_type: String,
    category: Option<String>,
    #[serde(skip)]
    is_file: bool,
}

pub struct Filter<'f> {
    pub limit: u32,
    pub offset: u32,
    /// A document with no version is in every one, and `latest` stands for all.
    pub version: Option<&'f str>,
    pub is_for_tickets: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Added,
    Updated,
    Same,
}

/// The document is refused, and nothing has changed.
#[derive(Debug, thiserror::Error)]
#[error("{0}: it has {POSITIONS} sections or more")]
pub struct TooManySections(String);

fn fragment(row: &Row) -> rusqlite::Result<Fragment> {
    Ok(Fragment {
        document_hash: row.get(0)?,
        chunk_index: row.get(1)?,
        title: row.get(2)?,
        heading: row.get(3)?,
        source: row.get(4)?,
        category: row.get(5)?,
        ticket_id: if row.get::<_, String>(6)? == TICKET { row.get(7)? } else { None },
        content: row.get(8)?,
    })
}

impl Listed {
    pub fn is_ticket(&self) -> bool {
        self.doc_type == TICKET
    }

    pub fn is_below(&self, folder: &Path) -> bool {
        self.is_file && Path::new(&self.source).starts_with(folder)
    }
}

impl Store {
    /// Replaces an earlier copy of the same file. One that was added as a ticket stays one.
    pub fn add_file(&self, article: Article) -> Result<Change> {
        let hash = &hex_digest(&article.source)[..16];
        let mut find = self.0.prepare_cached("SELECT 1 FROM documents WHERE hash = ? AND doc_type = ?")?;
        let stays_ticket = !article.has_own_type && find.exists([hash, TICKET])?;
        self.put(hash, &if stays_ticket { article.into_ticket() } else { article }, true)
    }

    /// Returns its hash. A model's document replaces no other, whatever source it claims.
    pub(crate) fn ingest(&self, article: &Article) -> Result<String> {
        let hash = hex_digest(&serde_json::to_string(article)?)[..16].to_owned();
        self.at_once(|store| store.put(&hash, article, false)).map(|_| hash)
    }

    fn put(&self, hash: &str, it: &Article, is_file: bool) -> Result<Change> {
        let digest = hex_digest(&serde_json::to_string(it)?);
        let mut find = self.0.prepare_cached("SELECT digest FROM documents WHERE hash = ?")?;
        let earlier: Option<String> = find.query_row([hash], |row| row.get(0)).optional()?;
        if earlier.as_ref() == Some(&digest) {
            return Ok(Change::Same);
        }
        let fragments = markdown::pieces(&it.content);
        ensure!(fragments.len() < POSITIONS as usize, TooManySections(it.source.clone()));
        self.remove_document(hash)?;
        let title = &it.title[..it.title.floor_char_boundary(200)];
        let labels = serde_json::to_string(&it.labels)?;
        let row = params![
            hash,
            it.source,
            is_file,
            digest,
            title,
            it.doc_type,
            it.category,
            it.severity,
            it.version,
            it.ticket_id,
            labels
        ];
        let id = self
            .0
            .prepare_cached("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?
            .insert(row)?;
        let mut add =
            self.0.prepare_cached("INSERT INTO fragments (rowid, title, heading, content) VALUES (?, ?, ?, ?)")?;
        for (rowid, Piece { heading, text }) in (id * POSITIONS..).zip(fragments) {
            add.execute(params![rowid, title, heading, text])?;
        }
        Ok(if earlier.is_some() { Change::Updated } else { Change::Added })
    }

    pub fn remove_document(&self, hash: &str) -> Result<()> {
        let mut find = self.0.prepare_cached("SELECT id FROM documents WHERE hash = ?")?;
        let Some(id) = find.query_row([hash], |row| row.get::<_, i64>(0)).optional()? else { return Ok(()) };
        self.0.prepare_cached("DELETE FROM documents WHERE id = ?")?.execute([id])?;
        let mut remove = self.0.prepare_cached("DELETE FROM fragments WHERE rowid >= ? AND rowid < ?")?;
        Ok(remove.execute([id * POSITIONS, (id + 1) * POSITIONS]).map(drop)?)
    }

    pub fn documents(&self) -> Result<Vec<Listed>> {
        let listed = |row: &Row| {
            Ok(Listed {
                document_hash: row.get(0)?,
                title: row.get(1)?,
                source: row.get(2)?,
                doc_type: row.get(3)?,
                category: row.get(4)?,
                is_file: row.get(5)?,
            })
        };
        let query = "SELECT hash, title, source, doc_type, category, is_file FROM documents ORDER BY source, id";
        Ok(self.0.prepare(query)?.query_map([], listed)?.collect::<Result<_, _>>()?)
    }

    /// Whether there is any ticket, or with `false`, any other document.
    pub(crate) fn has_documents(&self, tickets: bool) -> Result<bool> {
        let query = format!("SELECT EXISTS (SELECT 1 FROM documents WHERE (doc_type = '{TICKET}') = ?1)");
        Ok(self.0.query_row(&query, [tickets], |row| row.get(0))?)
    }

    /// The best fragments that have every word. If there is none, the best that have any.
    pub fn search(&self, text: &str, filter: &Filter) -> Result<Vec<Fragment>> {
        let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let is_telling = |word: &&&str| !FILLER.split(' ').any(|filler| word.eq_ignore_ascii_case(filler));
        let telling: Vec<_> = words.iter().filter(is_telling).copied().collect();
        // In quotes, no word is an operator.
        let words = if telling.is_empty() { words } else { telling };
        let words: Vec<_> = words.iter().take(MAX_WORDS).map(|word| format!("\"{word}\"")).collect();
        if words.is_empty() {
            return Ok(Vec::new());
        }
        // Only the page's own fragments are read whole.
        let query = format!(
            "WITH best AS MATERIALIZED (
                SELECT f.rowid AS id, bm25(fragments, 4, 2, 1) AS score FROM fragments f
                WHERE fragments MATCH ?1 AND (?2 IS NULL AND ?3 IS NULL OR EXISTS (
                    SELECT 1 FROM documents d WHERE d.id = f.rowid / {POSITIONS}
                    AND (?2 IS NULL OR (d.doc_type = '{TICKET}') = ?2) AND (?3 IS NULL OR coalesce(d.version, ?3) = ?3)
                ))
                ORDER BY score, f.rowid LIMIT ?4 OFFSET ?5
            ) SELECT {COLUMNS} FROM best CROSS JOIN fragments f CROSS JOIN documents d
            WHERE f.rowid = best.id AND d.id = best.id / {POSITIONS} ORDER BY score, best.id"
        );
        let mut statement = self.0.prepare(&query)?;
        let version = filter.version.filter(|version| *version != "latest");
        let mut find = |operator, offset: u32| {
            let given = params![words.join(operator), filter.is_for_tickets, version, filter.limit, offset];
            statement.query_map(given, fragment)?.collect::<Result<Vec<_>, _>>()
        };
        let exact = find(" AND ", filter.offset)?;
        let has_exact = !exact.is_empty() || filter.offset > 0 && !find(" AND ", 0)?.is_empty();
        Ok(if has_exact { exact } else { find(" OR ", filter.offset)? })
    }

    /// The `limit` fragments of a document that are nearest to `center`, in order.
    pub(crate) fn fragments(&self, hash: &str, center: u32, limit: u32) -> Result<Vec<Fragment>> {
        let query = format!(
            "SELECT {COLUMNS} FROM documents d CROSS JOIN fragments f
            WHERE d.hash = ?1 AND f.rowid >= d.id * {POSITIONS} AND f.rowid < (d.id + 1) * {POSITIONS}
            ORDER BY abs(f.rowid % {POSITIONS} - ?2) LIMIT ?3"
        );
        let mut found: Vec<_> =
            self.0.prepare(&query)?.query_map(params![hash, center, limit], fragment)?.collect::<Result<_, _>>()?;
        found.sort_by_key(|fragment| fragment.chunk_index);
        Ok(found)
    }

    /// The hash of the ticket with this id or hash.
    pub(crate) fn ticket(&self, id: &str) -> Result<Option<String>> {
        let query = "SELECT hash FROM documents WHERE doc_type = ?1 AND (ticket_id = ?2 OR hash = ?2)";
        Ok(self.0.query_row(query, [TICKET, id], |row| row.get(0)).optional()?)
    }
}
