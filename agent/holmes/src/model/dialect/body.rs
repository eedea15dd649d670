//! JSON that borrows from the conversation. Every request holds the whole of that, and to copy it into a
//! `serde_json::Value` would make each step of a long investigation slower than the last.

use std::borrow::Cow;

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::conversation::ToolCall;
use crate::model::prompt::Fields;

pub enum Json<'j> {
    Text(Cow<'j, str>),
    Value(Cow<'j, Value>),
    /// Valid JSON, which is written as it is.
    Raw(&'j str),
    List(Vec<Json<'j>>),
    Object(Object<'j>),
}

#[derive(Default)]
pub struct Object<'j>(Vec<(&'j str, Json<'j>)>);

/// An [`Object`], written as in `json!`.
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        $crate::model::dialect::body::Object::from_iter([$(($key, $crate::model::dialect::body::Json::from($value))),*])
    };
}
pub(super) use object;

impl<'j> Object<'j> {
    pub fn set(&mut self, key: &'j str, value: impl Into<Json<'j>>) {
        self.0.retain(|(other, _)| *other != key);
        self.0.push((key, value.into()));
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(other, _)| *other == key)
    }

    /// Only the named fields are copied, since a client of the chat API can send back anything.
    pub fn copy(&mut self, keys: &[&'j str], fields: Fields<'j>) {
        for key in keys {
            if let Some(value) = fields.get(key) {
                self.set(key, value);
            }
        }
    }

    pub fn write(&self, out: &mut Vec<u8>) -> serde_json::Result<()> {
        out.push(b'{');
        for (index, (key, value)) in self.0.iter().enumerate() {
            if index > 0 {
                out.push(b',');
            }
            serde_json::to_writer(&mut *out, key)?;
            out.push(b':');
            value.write(out)?;
        }
        out.push(b'}');
        Ok(())
    }
}

impl Json<'_> {
    fn write(&self, out: &mut Vec<u8>) -> serde_json::Result<()> {
        match self {
            Json::Text(text) => serde_json::to_writer(out, text)?,
            Json::Value(value) => serde_json::to_writer(out, value)?,
            Json::Raw(json) => out.extend(json.as_bytes()),
            Json::Object(object) => object.write(out)?,
            Json::List(items) => {
                out.push(b'[');
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        out.push(b',');
                    }
                    item.write(out)?;
                }
                out.push(b']');
            }
        }
        Ok(())
    }
}

/// A JSON object. Providers refuse a history that holds broken arguments, and the call's result says what was wrong.
pub fn arguments_of(call: &ToolCall) -> &str {
    let arguments = call.function.arguments.trim();
    if arguments.starts_with('{') && serde_json::from_str::<IgnoredAny>(arguments).is_ok() { arguments } else { "{}" }
}

impl<'j> FromIterator<(&'j str, Json<'j>)> for Object<'j> {
    fn from_iter<I: IntoIterator<Item = (&'j str, Json<'j>)>>(fields: I) -> Self {
        Object(fields.into_iter().collect())
    }
}

impl<'j> From<Object<'j>> for Json<'j> {
    fn from(object: Object<'j>) -> Self {
        Json::Object(object)
    }
}

impl<'j, T: Into<Json<'j>>> From<Vec<T>> for Json<'j> {
    fn from(items: Vec<T>) -> Self {
        Json::List(items.into_iter().map(Into::into).collect())
    }
}

impl<'j> From<&'j str> for Json<'j> {
    fn from(text: &'j str) -> Self {
        Json::Text(text.into())
    }
}

impl<'j> From<&'j String> for Json<'j> {
    fn from(text: &'j String) -> Self {
        Json::Text(text.into())
    }
}

impl<'j> From<Cow<'j, str>> for Json<'j> {
    fn from(text: Cow<'j, str>) -> Self {
        Json::Text(text)
    }
}

impl<'j> From<&'j Value> for Json<'j> {
    fn from(value: &'j Value) -> Self {
        Json::Value(Cow::Borrowed(value))
    }
}

impl From<Value> for Json<'_> {
    fn from(value: Value) -> Self {
        Json::Value(Cow::Owned(value))
    }
}
