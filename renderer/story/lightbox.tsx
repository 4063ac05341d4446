import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog, Modal, ModalOverlay } from 'react-aria-components';
import { IconButton } from '../ui/buttons.tsx';
import { useOverlay } from '../ui/use-overlay.ts';

interface LightboxProps {
  label: string;
  heading: ReactNode;
  closeLabel: string;
  isOpen: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Shows across the whole window what the panel is too narrow for. */
export function Lightbox({ label, heading, closeLabel, isOpen, onClose, children }: LightboxProps) {
  useOverlay(isOpen);
  return (
    <ModalOverlay className="lightbox" isDismissable isOpen={isOpen} onOpenChange={onClose}>
      <Modal>
        <Dialog aria-label={label}>
          <div className="hstack lightbox-head">
            {heading}
            <IconButton icon={X} label={closeLabel} onClick={onClose} />
          </div>
          {children}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
