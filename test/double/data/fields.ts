export { ArrayField, ObjectField, SchemaField, SetField, TypedObjectField } from "./container-fields.ts";
export { DataField } from "./data-field.ts";
export { BooleanField, DocumentIdField, DocumentUUIDField, FilePathField } from "./value-fields.ts";
export { HTMLField, NumberField, StringField } from "./value-fields.ts";
