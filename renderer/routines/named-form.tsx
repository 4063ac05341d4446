import type { ReactNode } from 'react';
import { Form, focusOnMount, Input } from '../ui/forms.tsx';

interface NamedFormProps {
  label: string;
  name: string;
  exampleName: string;
  children: ReactNode;
  onRename(name: string): void;
  onSubmit(data: FormData): unknown;
  onClose(): void;
}

/** The form of a routine or a scheduled task. It starts at the name, and Escape closes it. */
export function NamedForm({ label, name, exampleName, children, onRename, onSubmit, onClose }: NamedFormProps) {
  return (
    <Form
      className="routine-form"
      aria-label={label}
      onSubmit={onSubmit}
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <Input
        label="Name"
        ref={focusOnMount}
        placeholder={exampleName}
        maxLength={60}
        value={name}
        onChange={onRename}
      />
      {children}
    </Form>
  );
}
