//! The optional `id` of a batch item, which is copied from the item to its result.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::fields::Text;

/// Echoed as it was written, so that no long integer loses digits.
#[derive(Clone, Copy, Serialize)]
pub struct Id<'a>(&'a RawValue);

impl<'a> Id<'a> {
    /// Finds it whatever is wrong with the item's other fields.
    pub fn of_item(item: &'a str) -> Option<Self> {
        let raw = serde_json::Deserializer::from_str(item)
            .deserialize_map(LastId)
            .ok()??;
        Self::deserialize(raw).ok()
    }
}

struct LastId;

impl<'a> Visitor<'a> for LastId {
    type Value = Option<&'a RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut id = None;
        while let Some((Text(name), value)) = map.next_entry()? {
            if name == "id" {
                id = Some(value);
            }
        }
        Ok(id)
    }
}

impl<'a> Deserialize<'a> for Id<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(deserializer)?;
        let is_integer = || {
            raw.get()
                .parse::<f64>()
                .is_ok_and(|number| number.fract() == 0.0)
        };
        if raw.get().starts_with('"') || is_integer() {
            Ok(Self(raw))
        } else {
            Err(Error::custom("expected a string or an integer"))
        }
    }
}

#[derive(Serialize)]
pub struct Labelled<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Id<'a>>,
    #[serde(flatten)]
    pub value: T,
}

/// Not derived, since `flatten` would let unknown fields through.
impl<'a, T: Deserialize<'a>> Deserialize<'a> for Labelled<'a, T> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(LabelledVisitor(PhantomData))
    }
}

struct LabelledVisitor<T>(PhantomData<T>);

impl<'a, T: Deserialize<'a>> Visitor<'a> for LabelledVisitor<T> {
    type Value = Labelled<'a, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, map: M) -> Result<Self::Value, M::Error> {
        let mut fields = WithoutId { map, id: None };
        let value = T::deserialize(MapAccessDeserializer::new(&mut fields))?;
        Ok(Labelled {
            id: fields.id.flatten(),
            value,
        })
    }
}

/// Passes on an object's fields, but keeps `id` back.
struct WithoutId<'a, M> {
    map: M,
    /// `Some(None)` if it is null.
    id: Option<Option<Id<'a>>>,
}

/// Transparent, or the path of an error would lose the name.
#[derive(Deserialize)]
#[serde(transparent)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a, M: MapAccess<'a>> MapAccess<'a> for WithoutId<'a, M> {
    type Error = M::Error;

    fn next_key_seed<K: DeserializeSeed<'a>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, M::Error> {
        while let Some(Name(name)) = self.map.next_key()? {
            if name != "id" {
                return seed.deserialize(name.into_deserializer()).map(Some);
            }
            if self.id.replace(self.map.next_value()?).is_some() {
                return Err(Error::duplicate_field("id"));
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value, M::Error> {
        self.map.next_value_seed(seed)
    }
}
