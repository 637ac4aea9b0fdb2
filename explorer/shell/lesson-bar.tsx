import type { JSX } from 'preact';
import { assemblyOfLesson, type Lesson, type Point } from '../lessons.ts';
import { numberIn, type Place } from '../place.ts';
import { usePlace } from '../ui/context.ts';
import { Link } from '../ui/navigation.tsx';

/** Whether the user is at a point, or has gone on from it to a later step or byte. */
function hasReached(place: Place, point: Point): boolean {
  return Object.entries(point.place).every(([key, value]) =>
    key === 'step' || key === 'at'
      ? (numberIn(place[key]) ?? 0) >= Number(value)
      : key === 'size' || key === 'args' || place[key] === value,
  );
}

export function LessonBar({ lesson }: { lesson: Lesson }): JSX.Element {
  const place = usePlace();
  const current = lesson.points.findLast((point) => hasReached(place, point));
  return (
    <aside class="lesson-bar" aria-label="Lesson">
      <div>
        <h2>{lesson.title}</h2>
        <ol>
          {lesson.points.map((point) => (
            <li key={point.title}>
              <Link to={point.place} isCurrent={point === current}>
                {point.title}
              </Link>
            </li>
          ))}
        </ol>
        {assemblyOfLesson(lesson.id) && (
          <Link to={{ view: 'editor' }} class="edit-lesson pushed">
            Edit this lesson
          </Link>
        )}
      </div>
      <p aria-live="polite">{current?.text ?? lesson.summary}</p>
    </aside>
  );
}
