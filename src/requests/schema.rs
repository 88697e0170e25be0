//! Keeps `schema.json` equal to the serde types. TypeScript's and Python's types are made from it.

use std::{env, fs};

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{Schema, json_schema};
use serde_json::{Map, Value, json};

use super::error::RequestError;
use super::method::schemas;

fn object(properties: Map<String, Value>) -> Value {
    json!({"type": "object", "required": Vec::from_iter(properties.keys()), "properties": properties})
}

/// A field that may be left out is never written as null, so its type need not allow that.
fn drop_null_from_optional_fields(schema: &mut Schema) {
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
    for (_, field) in properties.iter_mut().filter(|(name, _)| !required.contains(&json!(name))) {
        let Value::Object(field) = field else { continue };
        field.retain(|key, value| key != "default" || !value.is_null());
        if let Some(Value::Array(types)) = field.get("type") {
            field["type"] = types[0].clone();
        } else if let Some(Value::Array(choices)) = field.remove("anyOf") {
            field.extend(choices[0].as_object().cloned().unwrap());
        }
    }
}

/// Generators make a plain union of a list of values, and a type each of a choice among constants.
fn join_constants(schema: &mut Schema) {
    let Some(Value::Array(choices)) = schema.get("oneOf") else { return };
    let constants: Option<Vec<_>> = choices.iter().map(|it| it.get("const").cloned()).collect();
    if let Some(constants) = constants {
        schema.remove("oneOf");
        schema.insert("type".into(), "string".into());
        schema.insert("enum".into(), constants.into());
    }
}

/// Examples in Rust mean nothing in other languages, and nor do the widths of its numbers.
fn drop_what_is_for_rust(schema: &mut Schema) {
    schema.remove("format");
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.split("\n\n").next().unwrap().replace('\n', " ");
    }
}

fn schema() -> Schema {
    let mut input = SchemaSettings::draft07().for_deserialize().into_generator();
    let mut output = SchemaSettings::draft07().for_serialize().into_generator();
    let methods = schemas(&mut input, &mut output).into_iter().map(|(name, parts)| {
        let names = ["params", "result", "progress"].map(String::from);
        (
            name.to_owned(),
            object(names.into_iter().zip(parts.into_iter().map(Value::from)).collect()),
        )
    });
    let mut root = object(methods.collect());
    root["properties"]["error"] = output.subschema_for::<RequestError>().into();
    root["required"].as_array_mut().unwrap().push("error".into());
    // A type that goes both ways is given as it is read, since that allows more.
    let mut definitions = output.take_definitions(false);
    definitions.extend(input.take_definitions(false));
    let mut schema = json_schema!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Methods",
        "description": "What each method takes and gives, and the error that any can give.",
        "definitions": definitions,
    });
    schema.ensure_object().extend(root.as_object().cloned().unwrap());
    for change in [drop_null_from_optional_fields, join_constants, drop_what_is_for_rust] {
        RecursiveTransform(change).transform(&mut schema);
    }
    schema
}

#[test]
fn the_schema_file_is_that_of_the_types() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/requests/schema.json");
    let text = serde_json::to_string_pretty(&schema()).unwrap() + "\n";
    if env::var_os("FLIPFIVE_UPDATE").is_some() {
        fs::write(path, &text).unwrap();
    }
    let is_current = fs::read_to_string(path).unwrap().lines().eq(text.lines());
    assert!(is_current, "run FLIPFIVE_UPDATE=1 cargo test --lib requests::schema");
}
