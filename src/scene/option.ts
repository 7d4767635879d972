/** A choice that a scene has made. The setting `NAME = VALUE` makes it another way. */
export interface Option {
  readonly name: string;
  /** The texture, sampler or table that it is about. Absent for the scene as a whole. */
  readonly owner?: string;
  readonly label: string;
  /** As a setting would write it. */
  readonly value: string;
  readonly origin: "set" | "guess" | "default";
  readonly control: Control;
}

/** The owner of the conditions that decide the text. No variable can have this name. */
export const CONDITIONS = "the condition";

/** What else the value could be. A file is given as its path in double quotes. */
export interface Control {
  readonly choices: readonly string[];
  /** The endings of the files that it can name. */
  readonly extensions?: readonly string[];
  /** Set if it takes more than its choices: a whole number from 1, or any text. */
  readonly typed?: "count" | "text";
}

export const FLAG_CONTROL: Control = { choices: ["false", "true"] };

/** A setting that was passed over. The message names the input. */
export interface SettingFault {
  readonly name: string;
  readonly message: string;
}
