import { rhythms, type Schedule, weekdays } from '../../agent/contract/routines.ts';
import { Input, Select } from '../ui/forms.tsx';

const rhythmLabels: Record<Schedule['rhythm'], string> = {
  hourly: 'Every hour',
  daily: 'Every day',
  weekdays: 'Monday to Friday',
  weekly: 'Every week',
  monthly: 'Every month',
};
const days = Array.from({ length: 28 }, (_, index) => index + 1);

interface Props {
  schedule?: Schedule;
  required?: boolean;
  onChange(schedule?: Schedule): void;
}

export function ScheduleFields({ schedule, required, onChange }: Props) {
  const choose = (chosen: string) => {
    const rhythm = rhythms.find((rhythm) => rhythm === chosen);
    onChange(rhythm && { time: '09:00', weekday: 1, day: 1, ...schedule, rhythm });
  };
  return (
    <fieldset>
      <legend>Schedule</legend>
      <div className="actions routine-schedule">
        <Select
          aria-label="How often"
          value={schedule?.rhythm ?? ''}
          onChange={choose}
          options={Object.entries(required ? rhythmLabels : { '': 'Only when I start it', ...rhythmLabels })}
        />
        {schedule?.rhythm === 'weekly' && (
          <Select
            aria-label="Day of the week"
            value={schedule.weekday}
            onChange={(weekday) => onChange({ ...schedule, weekday: Number(weekday) })}
            options={[...weekdays.entries()]}
          />
        )}
        {schedule?.rhythm === 'monthly' && (
          <Select
            aria-label="Day of the month"
            value={schedule.day}
            onChange={(day) => onChange({ ...schedule, day: Number(day) })}
            options={days.map((day) => [day, `Day ${day}`])}
          />
        )}
        {schedule && schedule.rhythm !== 'hourly' && (
          <Input
            type="time"
            aria-label="Time"
            required
            value={schedule.time}
            onChange={(time) => onChange({ ...schedule, time })}
          />
        )}
      </div>
      {schedule && (
        <p className="hint">
          It runs in the background while Belay is open. If Belay was closed at the time, it runs once when you next
          open it.
        </p>
      )}
    </fieldset>
  );
}
