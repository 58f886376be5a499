import type { InputHTMLAttributes } from "preact";

type TextProps = Omit<InputHTMLAttributes, "onChange" | "value"> & {
  label: string;
  value: string;
  onChange: (value: string) => void;
};

export const TextField = ({ label, onChange, ...rest }: TextProps) => (
  <label class="field">
    <span>{label}</span>
    <input
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      {...rest}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  </label>
);

interface SelectProps<T extends string> {
  label: string;
  value: T;
  options: Partial<Record<T, string>>;
  onChange: (value: T) => void;
}

export const Select = <T extends string>({ label, value, options, onChange }: SelectProps<T>) => (
  <label class="field">
    <span>{label}</span>
    <select value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
      {Object.entries(options).map(([key, text]) => (
        <option key={key} value={key}>
          {text as string}
        </option>
      ))}
    </select>
  </label>
);

interface ToggleProps {
  label: string;
  on?: boolean;
  onChange: (on: boolean) => void;
}

export const Toggle = ({ label, on = false, onChange }: ToggleProps) => (
  <label class="toggle">
    {label}
    <input
      type="checkbox"
      checked={on}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  </label>
);

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  /** The value as it is read aloud. */
  text: string;
  onChange: (value: number) => void;
}

export const Slider = ({ label, text, onChange, min, max, value }: SliderProps) => (
  <input
    type="range"
    aria-label={label}
    aria-valuetext={text}
    min={min}
    max={max}
    value={value}
    style={{ "--filled": `${max > min ? (100 * (value - min)) / (max - min) : 100}%` }}
    onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
  />
);

/** A hash or a seed. One click selects all of it. */
export const Fact = ({ name, value }: { name: string; value?: string | number }) =>
  value === undefined ? null : (
    <div class="fact">
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
