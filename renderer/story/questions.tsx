import { MessageCircleQuestion, ShieldAlert, ShieldCheck, ShieldQuestion, ShieldX } from 'lucide-react';
import { tally } from '../../agent/contract/batch.ts';
import { type ApprovalAnswer, isYes } from '../../agent/contract/questions.ts';
import { request } from '../ipc/bridge.ts';
import type { StoryEntryOf } from '../state/story.ts';
import { Button } from '../ui/buttons.tsx';
import { Facts } from '../ui/facts.tsx';
import { ModelQuote, StoryCard } from './card.tsx';
import { StoryLine, UserBubble } from './lines.tsx';

const answers: Record<ApprovalAnswer, string> = {
  once: 'You allowed once',
  task: 'You allowed for this task',
  always: 'You always allowed',
  reads: 'You said that this changes nothing',
  open_web: 'You allowed any public site, signed out',
  signed_in: 'You allowed with your sign-ins',
  new_conversation: 'You went on in a new conversation',
  deny: 'You denied',
  not_now: 'You chose Not now',
  unanswered: 'Not answered',
};

/** Amber means that the person is needed, so a question for the operator has another tone. */
const operatorsCard = { name: 'Asking the operator', tone: 'waiting' } as const;
const operatorsHint = (
  <p className="hint">The operator, a program set up to answer in your place, has this question.</p>
);

function answerIcon(answer: ApprovalAnswer) {
  if (isYes(answer)) return ShieldCheck;
  return answer === 'deny' ? ShieldX : ShieldQuestion;
}

/** Only explains. Nothing in this window can allow an action: that is the native dialog's alone. */
export function ApprovalEntry({
  question,
  answer = 'unanswered',
  unticked,
  open,
  run,
  scripted,
  operator,
}: StoryEntryOf<'approval'>) {
  if (!open) {
    return (
      <StoryLine icon={answerIcon(answer)} tone="answer">
        <b>{operator ? answers[answer].replace(/^You/, 'The operator') : answers[answer]}:</b> {question.title}
        {question.items && unticked && ` Ticked: ${tally(question.items, unticked)}.`}
      </StoryLine>
    );
  }
  return (
    <StoryCard
      name="Approval needed"
      icon={ShieldAlert}
      tone="needed"
      {...(operator && operatorsCard)}
      scripted={scripted}
    >
      <h3>{question.title}</h3>
      <Facts
        lines={
          question.items ? [...question.lines, { label: 'Together', value: tally(question.items) }] : question.lines
        }
      />
      {question.modelSays && <ModelQuote verb="says" text={question.modelSays} />}
      {operator ? (
        operatorsHint
      ) : (
        <div className="actions">
          <Button id="answer-question" variant="primary" onClick={() => request('run.review', { run })}>
            Answer…
          </Button>
          <span className="hint">
            {question.items
              ? 'The dialog lists each item, and you can untick any.'
              : 'Nothing happens unless you allow it.'}
          </span>
        </div>
      )}
    </StoryCard>
  );
}

export function PromptEntry({ question, reply, open, run, scripted, operator }: StoryEntryOf<'prompt'>) {
  const options = [...new Set(question.options)].map((text) => (
    <Button
      key={text}
      variant={scripted ? 'primary' : undefined}
      onClick={() => request('run.reply', { run, message: { text } })}
    >
      {text}
    </Button>
  ));
  // The tour only waits for Next, which is not worth a line once it has been pressed.
  if (scripted && !operator) return open ? <div className="actions">{options}</div> : null;
  const words = <ModelQuote verb="asks" text={question.text} />;
  if (!open) {
    return (
      <div className="answered">
        {words}
        {reply !== undefined && <UserBubble text={operator ? `Operator: ${reply}` : reply} />}
      </div>
    );
  }
  if (operator) {
    return (
      <StoryCard {...operatorsCard} icon={MessageCircleQuestion} scripted={scripted}>
        {words}
        {operatorsHint}
      </StoryCard>
    );
  }
  return (
    <StoryCard name="A question for you" icon={MessageCircleQuestion} tone="needed" scripted={scripted}>
      {words}
      <div className="actions">{options}</div>
      <p className="hint">
        {question.options.length > 0 ? 'Or type' : 'Type'} your answer below. Nothing that you write here approves an
        action.
      </p>
    </StoryCard>
  );
}
