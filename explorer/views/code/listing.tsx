import './code.css';
import type { JSX } from 'preact';
import type { CodeRow, InstructionRow } from '../../analysis/requests/code.ts';
import { type Place, selectionOf } from '../../place.ts';
import { useAnswer, usePages } from '../../ui/answers.ts';
import { Highlight } from '../../ui/highlight.tsx';
import { Link } from '../../ui/navigation.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';

interface ListingProps {
  /** A type or a member, and with `offset` the instruction to mark. */
  readonly place: Place;
  /** For the stepper: without the stack and the links. */
  readonly isPlain?: boolean;
  readonly onPick: (row: InstructionRow) => void;
  readonly onPoint?: (row: CodeRow) => void;
}

function Operand({ row, isPlain }: { row: InstructionRow; isPlain?: boolean }): JSX.Element {
  const { operand = '', jumps, reference, place } = row;
  if (jumps !== undefined && !isPlain) {
    return (
      <>
        {jumps.map(({ text, offset }, i) => [
          i > 0 && ', ',
          <Link key={i} class="t-label" to={{ ...place, view: 'code', offset: `${offset}` }}>
            {text}
          </Link>,
        ])}
      </>
    );
  }
  const text = <Highlight text={row.shortOperand ?? operand} />;
  if (reference === undefined) return text;
  const to = reference.place ? { ...reference.place, view: 'code' } : reference.row.place;
  return (
    <Link to={to} class={reference.unknown && 'is-unknown'}>
      {text}
    </Link>
  );
}

function StackCell({ row: { stack, invalid, allocations = [] } }: { row: InstructionRow }): JSX.Element {
  return (
    <span class="code-stack" title={invalid ?? stack?.join(', ')}>
      {allocations.map(({ kind, allocated, bytes, when }, i) => (
        <span
          key={i}
          class={when === 'always' || when === 'sometimes' ? 'mark' : 'mark is-rare'}
          title={`Allocates ${allocated}: ${when}`}
        >
          {kind}
          {bytes !== null && ` · ${bytes} B`}
        </span>
      ))}
      {invalid !== undefined && <span class="t-damage">{invalid}</span>}
      {stack?.map((type, i) => (
        <span key={i} class="slot">
          {type}
        </span>
      ))}
    </span>
  );
}

function Instruction({ row, isPlain }: { row: InstructionRow; isPlain?: boolean }): JSX.Element {
  const { label, isTarget, opcode, flow, meaning, operand, reference } = row;
  return (
    <>
      <span class={isTarget ? 'code-label t-label' : 'code-label'}>{label}</span>
      <span class={`code-opcode flow-${flow}`} title={meaning}>
        {opcode}
      </span>
      <span class="code-operand" title={operand}>
        <Operand row={row} isPlain={isPlain} />
        {row.variable && (
          <span class="code-variable">{operand === undefined ? row.variable : `  ${row.variable}`}</span>
        )}
      </span>
      {!isPlain && (
        <>
          <span class="code-token">{reference && <Link to={reference.row.place}>{reference.text}</Link>}</span>
          <StackCell row={row} />
        </>
      )}
    </>
  );
}

export function Listing({ place, isPlain, onPick, onPoint }: ListingProps): JSX.Element {
  const pages = usePages('code.rows', { place: selectionOf(place), isPlain });
  const located = useAnswer(
    'code.locate',
    place.offset === undefined ? undefined : { place: { ...selectionOf(place), offset: place.offset } },
  );
  const header = !isPlain && (
    <>
      <span class="code-caption">Instruction</span>
      <span class="code-stack">Stack after it, top last</span>
    </>
  );
  return (
    <VirtualList
      {...{ pages, header, onPoint }}
      label="Instructions"
      class={isPlain ? 'code is-plain' : 'code'}
      leaves={isPlain ? ['Home', 'End'] : []}
      focus={located.answer}
      onPick={(row) => row.kind === 'instruction' && onPick(row)}
      attributes={(row) => ({
        class: `is-${row.kind}`,
        'aria-selected': row.kind === 'instruction' && `${row.offset}` === place.offset,
      })}
    >
      {(row) => {
        if (row.kind === 'instruction') return <Instruction row={row} isPlain={isPlain} />;
        const text = row.kind === 'source' || row.kind === 'damage' ? row.text : <Highlight text={row.text} />;
        const isLinked = row.kind === 'heading' && !isPlain;
        return (
          <>
            <span class="code-text" title={row.kind === 'heading' ? row.text : (row.meaning ?? row.text)}>
              {isLinked ? <Link to={row.place}>{text}</Link> : text}
            </span>
            {isLinked && (
              <Link to={{ ...row.place, view: 'uses' }} class="used-by">
                used by
              </Link>
            )}
          </>
        );
      }}
    </VirtualList>
  );
}
