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
        let mut schemas: Value = self.0.into_iter().collect();
        describe_defaults(&mut schemas);
        schemas
    }
}

/// A request's fields as the parameters of a `GET`, with the values in `example`.
pub fn parameters<T: ToSchema>(example: &Value) -> Value {
    let mut schema = json!(T::schema());
    describe_defaults(&mut schema);
    let parameter = |(name, field): (&String, &Value)| {
        let mut parameter = json!({
            "name": name,
            "in": "query",
            "required": schema["required"].as_array().is_some_and(|names| names.contains(&json!(name))),
            "schema": in_query(field),
        });
        for (key, value) in [
            ("description", &field["description"]),
            ("example", &example[name]),
        ] {
            if !value.is_null() {
                parameter[key] = value.clone();
            }
        }
        parameter
    };
    schema["properties"]
        .as_object()
        .unwrap()
        .iter()
        .map(parameter)
        .collect()
}

/// A query has no null and no array, so of a field's forms it takes the first that is neither.
fn in_query(field: &Value) -> Value {
    if let Some(forms) = field["anyOf"].as_array().or(field["oneOf"].as_array()) {
        let is_scalar = |form: &&Value| form["type"] != "null" && form["type"] != "array";
        return forms.iter().find(is_scalar).unwrap().clone();
    }
    let mut field = field.clone();
    field.as_object_mut().unwrap().remove("description");
    if let Some(types) = field["type"].as_array() {
        field["type"] = types[0].clone();
    }
    field
}

/// Moves each `default` into the description, since some generators make a field with one required.
fn describe_defaults(schema: &mut Value) {
    match schema {
        Value::Array(parts) => parts.iter_mut().for_each(describe_defaults),
        Value::Object(keywords) => {
            if let Some(default) = keywords.shift_remove("default") {
                let before = keywords.get("description").and_then(Value::as_str);
                let description =
                    format!("{} The default is {default}.", before.unwrap_or_default());
                keywords.insert("description".into(), description.trim().into());
            }
            keywords.values_mut().for_each(describe_defaults);
        }
        _ => {}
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
