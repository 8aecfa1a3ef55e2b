// A control for each of a puzzle's constants. It edits the text, which stays the one truth.

import { Button, NumberField, plainDigits, useField } from "../controls";
import type { Constant } from "../engine/protocol";
import type { Notice } from "../notice";
import type { Desk } from "../state/desk";
import { isWholeNumber } from "../state/shapes";
import { useWords } from "../words";
import { useConstants } from "./use-constants";

const MOST_DIALS = 6;

interface Props {
  desk: Desk;
  constants: Constant[];
  onNotice: (say: Notice) => void;
}

export function Dials({ desk, constants, onNotice }: Props) {
  const { numbersOf, set } = useConstants(desk, onNotice);
  if (constants.length === 0) return null;
  return (
    <div class="dials">
      {constants.slice(0, MOST_DIALS).map((constant) => {
        const Dial = constant.isList ? ListDial : NumberDial;
        return (
          <Dial
            key={constant.name}
            constant={constant}
            value={numbersOf(constant).join(", ")}
            onNumbers={(numbers) => set(constant, numbers)}
          />
        );
      })}
    </div>
  );
}

interface DialProps {
  constant: Constant;
  value: string;
  onNumbers: (numbers: string[]) => void;
}

function NumberDial({ constant: { name, isSize }, value, onNumbers }: DialProps) {
  const words = useWords();
  const label = isSize ? words.size(name) : name;
  const add = (step: bigint) => () => onNumbers([String(BigInt(value) + step)]);
  return (
    <div class="dial">
      <span>{label}</span>
      <Button
        bare
        icon="minus"
        label={words.decrease(label)}
        disabled={isSize && Number(value) <= 1}
        onClick={add(-1n)}
      />
      <NumberField
        {...{ value, label }}
        signed={!isSize}
        onNumber={(number) => onNumbers([String(number)])}
      />
      <Button bare icon="plus" label={words.increase(label)} onClick={add(1n)} />
    </div>
  );
}

function ListDial({ constant, value, onNumbers }: DialProps) {
  return (
    <label class="dial">
      <span>{constant.name}</span>
      <input
        ref={useField(value)}
        type="text"
        size={value.length + 2}
        onChange={({ currentTarget }) => {
          const typed = plainDigits(currentTarget.value)
            .split(/[\s,、]+/)
            .filter(Boolean);
          if (typed.length > 0 && typed.every(isWholeNumber)) onNumbers(typed);
          else currentTarget.value = value;
        }}
      />
    </label>
  );
}
