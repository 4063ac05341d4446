import { Check, Copy, type LucideIcon, Pencil, Trash2 } from 'lucide-react';
import { type ComponentProps, type Ref, useState } from 'react';

type ButtonProps = ComponentProps<'button'>;

export function Button({ variant, ...rest }: ButtonProps & { variant?: 'primary' | 'danger' }) {
  return <button type="button" className={variant ? `button ${variant}` : 'button'} {...rest} />;
}

export const SubmitButton = (props: ButtonProps) => <Button type="submit" variant="primary" {...props} />;

export const SaveOrCancel = ({ onCancel }: { onCancel(): void }) => (
  <div className="actions">
    <SubmitButton>Save</SubmitButton>
    <Button onClick={onCancel}>Cancel</Button>
  </div>
);

/** A full-width row of a list or menu. */
export const RowButton = (props: ButtonProps) => <button type="button" className="row" {...props} />;

/** Uses the system's tooltip, which unlike one drawn here can lie over a web page. */
export function IconButton({
  icon: Icon,
  label,
  children,
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...rest}>
      <Icon />
      {children}
    </button>
  );
}

type CardMode = 'editing' | 'deleting' | undefined;

interface EditAndDeleteProps {
  editButton: Ref<HTMLButtonElement>;
  mode: CardMode;
  setMode(mode: CardMode): void;
}

/** A card's two buttons. Delete only opens the card's question, or closes it. */
export function EditAndDelete({ editButton, mode, setMode }: EditAndDeleteProps) {
  return (
    <>
      <IconButton ref={editButton} icon={Pencil} label="Edit" onClick={() => setMode('editing')} />
      <IconButton
        icon={Trash2}
        label="Delete"
        aria-expanded={!!mode}
        onClick={() => setMode(mode ? undefined : 'deleting')}
      />
    </>
  );
}

/** The two answers to "Delete this?". */
export function DeleteConfirmButtons({ onKeep, onDelete }: { onKeep(): void; onDelete(): void }) {
  return (
    <>
      <Button onClick={onKeep}>Keep it</Button>
      <Button variant="danger" onClick={onDelete}>
        Delete for good
      </Button>
    </>
  );
}

interface FeedbackButtonProps {
  icon: LucideIcon;
  label: string;
  doneLabel: string;
  /** Resolves to whether it succeeded. */
  action(): Promise<boolean | undefined>;
}

/** An icon button that shows a tick and `doneLabel` once its action has succeeded, until it loses focus. */
export function FeedbackButton({ icon, label, doneLabel, action }: FeedbackButtonProps) {
  const [isDone, setDone] = useState(false);
  return (
    <IconButton
      icon={isDone ? Check : icon}
      label={isDone ? doneLabel : label}
      onClick={async () => setDone(!!(await action()))}
      onBlur={() => setDone(false)}
    />
  );
}

export function CopyButton({ label, getText }: { label: string; getText(): string }) {
  const copy = () => navigator.clipboard.writeText(getText()).then(() => true);
  return <FeedbackButton icon={Copy} label={label} doneLabel="Copied" action={copy} />;
}
