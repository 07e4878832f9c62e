import * as Dialog from "radix-ui/dialog";
import * as Popover from "radix-ui/popover";
import * as Tooltip from "radix-ui/tooltip";
import { type ReactNode, type Ref, useEffect, useImperativeHandle } from "react";

interface OverlayProps {
  trigger: Element;
  open: boolean;
  onOpenChange(open: boolean): void;
  children: ReactNode;
}

type TitledProps = OverlayProps & { title: string };

interface ExistingProps {
  element: Element;
  ref?: Ref<Element>;
  "aria-describedby"?: string;
}

/** Gives Radix a trigger that was on the page before Radix had loaded. */
function Existing({ element, ref, "aria-describedby": description }: ExistingProps): ReactNode {
  useImperativeHandle(ref, () => element, [element]);
  useEffect(() => {
    if (!description) return;
    element.setAttribute("aria-describedby", description);
    return () => element.removeAttribute("aria-describedby");
  }, [element, description]);
  return null;
}

/** Of Radix's reasons to close it only Escape is heard: it would also close at a tap, or when the focus scrolls. */
export function TooltipOverlay({ trigger, open, onOpenChange, children }: OverlayProps): ReactNode {
  return (
    <Tooltip.Provider disableHoverableContent>
      <Tooltip.Root open={open}>
        <Tooltip.Trigger asChild>
          <Existing element={trigger} />
        </Tooltip.Trigger>
        <Tooltip.Content
          side="bottom"
          align="start"
          sideOffset={8}
          collisionPadding={8}
          hideWhenDetached
          onEscapeKeyDown={() => onOpenChange(false)}
          className="floating tooltip"
        >
          {children}
        </Tooltip.Content>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}

/** The panel takes the focus itself: in its search box, a phone's keyboard would cover the choices. */
function focusPanel(event: Event): void {
  event.preventDefault();
  (event.target as HTMLElement).focus({ preventScroll: true });
}

export function PopoverOverlay({ trigger, title, children, ...state }: TitledProps): ReactNode {
  return (
    <Popover.Root {...state}>
      <Popover.Trigger asChild>
        <Existing element={trigger} />
      </Popover.Trigger>
      <Popover.Content
        aria-label={title}
        align="start"
        sideOffset={4}
        collisionPadding={16}
        onOpenAutoFocus={focusPanel}
        className="floating popover"
      >
        {children}
      </Popover.Content>
    </Popover.Root>
  );
}

export function DialogOverlay({ trigger, title, children, ...state }: TitledProps): ReactNode {
  return (
    <Dialog.Root {...state}>
      <Dialog.Trigger asChild>
        <Existing element={trigger} />
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop">
          <Dialog.Content className="floating dialog max-w-160">
            <div className="flex items-center justify-between">
              <Dialog.Title className="text-lg">{title}</Dialog.Title>
              <Dialog.Close className="button">Close</Dialog.Close>
            </div>
            {children}
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
