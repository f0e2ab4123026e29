//! Collects the named schemas that the operations refer to.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::api::batch::ItemError;

#[derive(Default)]
pub struct Schemas(BTreeMap<String, Value>);

/// Each method adds a schema with those that it needs, and gives a reference to it.
impl Schemas {
    pub fn add<T: ToSchema>(&mut self) -> Value {
        let mut needed = Vec::new();
        T::schemas(&mut needed);
        self.0.extend(
            needed
                .into_iter()
                .map(|(name, schema)| (name, json!(schema))),
        );
        self.insert(T::name().into(), flattened(json!(T::schema())))
    }

    pub fn batch_request<T: ToSchema>(&mut self, name: &str) -> Value {
        self.add::<T>();
        let item = self.with_id::<T>(format!("{name}Item"));
        let mut schema = list_named("items", &item);
        schema["additionalProperties"] = false.into();
        self.insert(format!("{name}Request"), schema)
    }

    pub fn batch_reply<T: ToSchema>(&mut self, name: &str) -> Value {
        self.add::<T>();
        self.add::<ItemError<'_>>();
        let results = [
            self.with_id::<T>(format!("{name}Result")),
            self.with_id::<ItemError<'_>>("ItemError".into()),
        ];
        self.insert(
            format!("{name}Reply"),
            list_named("results", &json!({"oneOf": results})),
        )
    }

    fn with_id<T: ToSchema>(&mut self, name: String) -> Value {
        let mut schema = self.0[&*T::name()].clone();
        schema["properties"]["id"] = json!({
            "type": ["string", "integer", "null"],
            "description": "The caller's label for an item, echoed in its result. It need not be unique.",
        });
        self.insert(name, schema)
    }

    fn insert(&mut self, name: String, schema: Value) -> Value {
        let reference = json!({"$ref": format!("#/components/schemas/{name}")});
        self.0.insert(name, schema);
        reference
    }

    pub fn finish(self) -> Value {
        self.0.into_iter().collect()
    }
}

fn list_named(name: &str, item: &Value) -> Value {
    json!({"type": "object", "required": [name], "properties": {name: {"type": "array", "items": item}}})
}

/// Makes one object of an `allOf` of objects, which not every client generator can do.
fn flattened(schema: Value) -> Value {
    let Some(parts) = schema["allOf"].as_array() else {
        return schema;
    };
    let properties = parts
        .iter()
        .flat_map(|part| part["properties"].as_object().unwrap().clone());
    let required = parts
        .iter()
        .flat_map(|part| part["required"].as_array().unwrap().clone());
    json!({
        "type": "object",
        "description": schema["description"],
        "required": required.collect::<Value>(),
        "properties": properties.collect::<Value>(),
    })
}
