import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

/** Its tooltip is the system's, which, unlike one of ours, can lie over a page. */
export function IconButton({
  icon: Icon,
  label,
  children,
  ...rest
}: ComponentProps<'button'> & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...rest}>
      <Icon />
      {children}
    </button>
  );
}
